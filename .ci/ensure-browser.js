// Installs a Chromium for the tests when the machine has none.
import { execSync } from 'node:child_process';
import { findChromium } from '../e2e/support/browser.js';

const run = (command) => execSync(command, { stdio: 'inherit' });

if (!findChromium()) {
  try {
    run('npx playwright install --with-deps --no-shell chromium');
  } catch {
    console.log("Playwright's download failed, so the system's Chromium is being installed.");
    const sudo = process.getuid?.() === 0 ? '' : 'sudo ';
    run(
      `${sudo}apt-get update -qq && ${sudo}apt-get install -y -qq chromium-headless-shell fonts-dejavu-core`,
    );
  }
}
