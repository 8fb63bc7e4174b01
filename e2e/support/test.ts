import { test as base, expect } from '@playwright/test';
import { isFirefox } from './browser.js';
import { launchFirefox } from './firefox.js';
import { pack, unpack } from './typed-arrays.js';

export { expect };

/** Firefox prints its compiler's messages even where the page has caught them. */
const COMPILER_ECHO = /^Encountered one or more errors while creating shader module|^\s*Shader .*error:/;

function collectErrors(page) {
  const errors = [];
  page.on('console', (message) => {
    if (message.type() === 'error' && !COMPILER_ECHO.test(message.text())) errors.push(message.text());
  });
  page.on('pageerror', (error) => errors.push(error.message));
  return errors;
}

/** Puppeteer's browser and page, in place of Playwright's. They agree on the few calls made here. */
const FIREFOX = {
  browser: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixture names from this pattern.
    async ({}, use) => {
      const browser = await launchFirefox();
      await use(browser);
      await browser.close();
    },
    { scope: 'worker' },
  ],
  page: async ({ browser }, use) => {
    const page = await browser.newPage();
    await use(page);
    await page.close();
  },
};

export const test = base.extend(isFirefox() ? FIREFOX : {}).extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixture names from this pattern.
  baseURL: ({}, use) => use(`${process.env.UPSWEEP_TEST_URL}app/`),

  /** Any console error fails the test. One that provokes an error takes it out of this list. */
  consoleErrors: [
    async ({ page }, use) => {
      const errors = collectErrors(page);
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],

  /**
   * `inPage('library', 'scanCase', ...args)` calls an export of e2e/pages/library.ts in the browser.
   * One page serves a whole worker, so devices and compiled pipelines are reused.
   */
  inPage: [
    async ({ browser }, use) => {
      const page = await browser.newPage();
      const errors = collectErrors(page);
      await page.goto(`${process.env.UPSWEEP_TEST_URL}pages/`);
      await use(async (...call) => {
        const result = await page.evaluate((call) => window.callExport(...call), pack(call));
        expect(errors.splice(0)).toEqual([]);
        return unpack(result);
      });
      await page.close();
    },
    { scope: 'worker' },
  ],
});
