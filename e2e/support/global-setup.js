import { chromium } from '@playwright/test';
import { isFirefox, launchOptions, wantedAdapter } from './browser.js';
import { launchFirefox } from './firefox.js';
import { serve } from './serve.js';

async function adapterKind(url) {
  const browser = await (isFirefox() ? launchFirefox() : chromium.launch(launchOptions()));
  const page = await browser.newPage();
  await page.goto(url);
  const kind = await page.evaluate(async () => {
    const adapter = await navigator.gpu?.requestAdapter();
    if (!adapter) return 'none';
    return adapter.info.isFallbackAdapter ? 'software' : 'hardware';
  });
  await browser.close();
  return kind;
}

// All of dist is served, so every test also shows that the app works under a sub-path.
export default async function globalSetup() {
  const server = await serve('dist');
  process.env.UPSWEEP_TEST_URL = server.url;
  const kind = await adapterKind(`${server.url}pages/`);
  if (kind !== wantedAdapter) {
    server.close();
    throw new Error(`The tests need a ${wantedAdapter} WebGPU adapter, but the browser has: ${kind}.`);
  }
  return server.close;
}
