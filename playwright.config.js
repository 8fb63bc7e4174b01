import { defineConfig } from '@playwright/test';
import { launchOptions } from './e2e/support/browser.js';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  testIgnore: ['**/node_modules/**', 'firefox/*'],
  globalSetup: './e2e/support/global-setup.js',
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: 'list',
  use: {
    launchOptions: launchOptions(),
    viewport: { width: 1280, height: 720 },
    // Each test has a new profile, and would fetch the whole app for use offline.
    serviceWorkers: 'block',
  },
});
