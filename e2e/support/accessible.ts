import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';

/** Runs axe on the page as it stands. The second theme can differ only in contrast. */
export async function expectAccessible(page) {
  const found = [];
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).setLegacyMode().options({
      resultTypes: ['violations'],
      ...(colorScheme === 'dark' && { runOnly: ['color-contrast', 'link-in-text-block'] }),
    });
    const { violations } = await axe.analyze();
    found.push(
      ...violations.map(
        ({ id, nodes }) => `${colorScheme}, ${id}: ${nodes.map(({ target }) => target).join('; ')}`,
      ),
    );
  }
  expect.soft(found, page.url()).toEqual([]);
}
