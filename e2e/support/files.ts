import { expect } from '@playwright/test';
import { savedBy, settled } from './app.ts';

export const importStep = (page) => page.getByRole('region', { name: 'Import' });

/** Waits until the import step has done what it can, and the page has run it. */
export async function imported(page) {
  await expect(importStep(page)).toHaveAttribute('aria-busy', 'false');
  await settled(page);
}

/** @example upload(page, { 'keys.csv': '3\n1\n', 'points.npy': bytes }) */
export async function upload(page, files) {
  const payloads = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: '',
    buffer: Buffer.from(content),
  }));
  await page.getByLabel('Open file').setInputFiles(payloads);
  await imported(page);
}

export async function choose(page, select, label) {
  await page.getByRole('combobox', { name: select, exact: true }).selectOption({ label });
  await imported(page);
}

/** The bytes that a button of the Result tab, or an item of its menu, downloads. */
export async function downloaded(page, name) {
  await page.getByRole('tab', { name: 'Result' }).click();
  const isInMenu = !['Download CSV', 'Download rows'].includes(name);
  if (isInMenu) await page.getByRole('button', { name: 'Other formats' }).click();
  return savedBy(page.getByRole(isInMenu ? 'menuitem' : 'button', { name }));
}
