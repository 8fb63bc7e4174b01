import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';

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
  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download CSV' }).click();
  const text = await readFile(await (await downloading).path(), 'utf8');
  const [header, ...rows] = text
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  return rows.map((row) => Number(row[header.indexOf('result')]));
}
