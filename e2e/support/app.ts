import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const valuesBox = (page) => page.getByRole('textbox', { name: 'Values', exact: true });

/** The bytes that a click on a control downloads. */
export async function savedBy(control, timeout?) {
  const downloading = control.page().waitForEvent('download', { timeout });
  await control.click();
  return readFile(await (await downloading).path());
}

/** Waits until the picture is that of the present place. */
export async function settled(page) {
  await expect(page.getByRole('region', { name: 'Picture' }).first()).toHaveAttribute('aria-busy', 'false');
}

/** @example open(page, 'scan', { algorithm: 'blelloch', 'text.values': '3 1 7', 'option.op': 'max' }) */
export async function open(page, route, query = {}) {
  await page.goto(`#/${route}?${new URLSearchParams(query)}`);
  await settled(page);
}

/** The downloaded CSV's `result` column. */
export async function downloadResult(page) {
  await settled(page);
  await page.getByRole('tab', { name: 'Result' }).click();
  const text = String(await savedBy(button(page, 'Download CSV')));
  const [header, ...rows] = text
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  return rows.map((row) => Number(row[header.indexOf('result')]));
}
