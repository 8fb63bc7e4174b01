import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { serve } from '../support/serve.js';
import { installProbe } from './app-probe.js';

export const APP = join(import.meta.dirname, '../../dist/app');

/** The JavaScript that a first visit to a link fetches before its picture, in the page and its workers. */
export async function measureDownload(browser, link) {
  const requests = [];
  const server = await serve(APP, ({ url }) => requests.push({ path: url.split('?')[0], at: Date.now() }));
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: 'allow' });
  try {
    await page.addInitScript(installProbe);
    await page.goto(`${server.url}#/${link}`);
    const { at, ms } = await page.evaluate(() => window.probe.firstPicture);
    const files = new Set(
      requests.filter((one) => one.at <= at && one.path.endsWith('.js')).map((one) => one.path),
    );
    const bytes = [...files].reduce((sum, path) => sum + gzipSync(readFileSync(join(APP, path))).length, 0);
    return { files: files.size, gzippedKB: Math.round(bytes / 100) / 10, firstPictureMs: Math.round(ms) };
  } finally {
    await page.close();
    server.close();
  }
}
