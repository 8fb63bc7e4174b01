// Times a file on its way through the built app: from the picker to the checked result on the screen.
import { chromium } from '@playwright/test';
import { launchOptions } from '../support/browser.js';
import { serve } from '../support/serve.js';

/** The CPU seconds of the page and its workers. A software adapter has a process of its own. */
async function pageCpuSeconds(session) {
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  return processInfo.reduce((total, { type, cpuTime }) => total + (type === 'renderer' ? cpuTime : 0), 0);
}

export async function timeInApp(path, rows) {
  const server = await serve('dist/app');
  const browser = await chromium.launch(launchOptions());
  try {
    const [page, session] = [await browser.newPage(), await browser.newBrowserCDPSession()];
    const idle = (name) =>
      page.waitForFunction(
        (name) => document.querySelector(`[aria-label="${name}"]`)?.ariaBusy === 'false',
        name,
        { polling: 20, timeout: 0 },
      );
    await page.goto(server.url);
    await idle('Picture');
    const [cpu, start] = [await pageCpuSeconds(session), performance.now()];
    await page.getByLabel('Open file').setInputFiles(path);
    await idle('Import');
    const seconds = (performance.now() - start) / 1000;
    const cpuSeconds = (await pageCpuSeconds(session)) - cpu;
    await idle('Picture');
    const toResultSeconds = (performance.now() - start) / 1000;
    await page.getByText(`All ${rows.toLocaleString('en')} values ran`).waitFor();
    return { seconds, cpuSeconds, toResultSeconds };
  } finally {
    await browser.close();
    server.close();
  }
}
