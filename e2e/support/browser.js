import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

const WEBGPU = ['--enable-unsafe-webgpu', '--enable-features=Vulkan', '--enable-webgpu-developer-features'];

const ADAPTER_FLAGS = {
  software: [
    ...WEBGPU,
    '--use-webgpu-adapter=swiftshader',
    '--use-vulkan=swiftshader',
    '--use-angle=swiftshader',
  ],
  hardware: [
    ...WEBGPU,
    '--enable-gpu',
    '--ignore-gpu-blocklist',
    '--use-angle=vulkan',
    '--disable-vulkan-surface',
  ],
  none: [],
};

export const wantedAdapter = process.env.UPSWEEP_GPU === 'hardware' ? 'hardware' : 'software';

export function findChromium() {
  if (process.env.CHROME_PATH) return process.env.CHROME_PATH;
  const onPath = process.env.PATH.split(delimiter).flatMap((dir) => NAMES.map((name) => join(dir, name)));
  return [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

/** Playwright's launch options for a `software`, `hardware` or `none` adapter. */
export function launchOptions(adapter = wantedAdapter) {
  return { executablePath: findChromium(), args: [...QUIET, ...ADAPTER_FLAGS[adapter]] };
}
