import puppeteer from 'puppeteer-core';
import { findOnPath } from './browser.js';

const WEBGPU = { 'dom.webgpu.enabled': true, 'gfx.webgpu.ignore-blocklist': true };

// Puppeteer's own profile already switches off telemetry and most other calls home.
const QUIET = {
  'app.update.enabled': false,
  'app.normandy.enabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
};

/** Playwright drives only its own patched Firefox, so Puppeteer drives the one that people have. */
export function launchFirefox() {
  const executablePath = process.env.FIREFOX_PATH || findOnPath(['firefox', 'firefox-esr']);
  if (!executablePath) {
    throw new Error(
      'No Firefox was found. Set FIREFOX_PATH, or on Debian: apt-get install firefox-esr mesa-vulkan-drivers libvulkan1',
    );
  }
  return puppeteer.launch({
    browser: 'firefox',
    executablePath,
    extraPrefsFirefox: { ...WEBGPU, ...QUIET },
    defaultViewport: { width: 1280, height: 720 },
    // Each test has a time limit of its own.
    protocolTimeout: 0,
  });
}
