import { button, downloadResult, open, savedBy, settled } from './support/app.ts';
import { upload } from './support/files.ts';
import { expect, test } from './support/test.ts';

const sentence = (page) => page.getByRole('status');
const linkBox = (page) => page.getByRole('textbox', { name: 'Link', exact: true });

/** A page in a profile of its own, with empty storage. */
async function freshPage(browser, address) {
  const page = await browser.newPage({ serviceWorkers: 'block' });
  await page.goto(address);
  await settled(page);
  return page;
}

test('a shared link brings back a short file’s data, the options and the step in a fresh profile', async ({
  page,
  browser,
}) => {
  await open(page, 'scan', { algorithm: 'brent-kung', 'option.op': 'max' });
  await upload(page, { 'short.csv': 'height\n3\n-1.5\n8\n2\n9\n' });
  await page.getByRole('slider', { name: 'Step' }).fill('3');
  const said = await sentence(page).textContent();
  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByRole('img', { name: 'QR code of the link' })).toBeVisible();

  const other = await freshPage(browser, await linkBox(page).inputValue());
  await expect(sentence(other)).toHaveText(said);
  await expect(other.getByRole('slider', { name: 'Step' })).toHaveValue('3');
  expect(await downloadResult(other)).toEqual([3, 3, 8, 8, 9]);
  await other.close();

  await expect(page.getByText('Other people cannot open this link')).toBeVisible();
  await page.getByLabel('Address of a published copy').fill('https://example.org/gpu/#/sort');
  await expect(linkBox(page)).toHaveValue(/^https:\/\/example\.org\/gpu\/#\/scan\?v=1&algorithm=brent-kung/);
  await expect(page.getByText('Other people cannot open this link')).toBeHidden();
});

test('data too large for a link travels as a file', async ({ page, browser, baseURL }) => {
  const values = Array.from({ length: 6000 }, (_, i) => (i * 7919) % 1000);
  await open(page, 'compact', { executor: 'simulator' });
  await upload(page, { 'long.csv': `n\n${values.join('\n')}` });
  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByText('does not fit in a link')).toBeVisible();
  const buffer = await savedBy(button(page, 'Save as a file'));

  const other = await freshPage(browser, `${baseURL}#/scan`);
  const openFile = (buffer) =>
    other.getByLabel('Open file').setInputFiles({ name: 'a.upsweep', mimeType: '', buffer });
  await openFile(buffer.subarray(0, 9000));
  await expect(other.getByRole('alert')).toContainText('damaged or cut off');
  await openFile(buffer);
  await expect(other.getByRole('tab', { name: 'flag-scan-scatter.wgsl' })).toBeVisible();
  expect(await downloadResult(other)).toEqual(values.filter((value) => value !== 0));
  await other.close();
});

test('the embed snippet shows a bare view that steps', async ({ page, baseURL }) => {
  await open(page, 'scan', { step: '2' });
  await page.getByRole('button', { name: 'Share' }).click();
  const snippet = await page.getByRole('textbox', { name: 'Embed in a page' }).inputValue();
  await page.goto(new URL('../pages/', baseURL).href);
  await page.setContent(snippet);

  const frame = page.frameLocator('iframe');
  await settled(frame);
  await expect(frame.getByRole('textbox', { name: 'Values' })).toBeHidden();
  await frame.getByRole('button', { name: 'Next step' }).click();
  await expect(frame.getByRole('link', { name: 'Open in Upsweep' })).toHaveAttribute(
    'href',
    /app\/#\/scan.*step=3/,
  );
});

test('presenting enlarges the sentence and follows a clicker', async ({ page }) => {
  await open(page, 'scan');
  const typeSize = () => sentence(page).evaluate((p) => parseFloat(getComputedStyle(p).fontSize));
  const usual = await typeSize();
  await page.getByRole('button', { name: 'Present' }).click();
  await page.waitForFunction(() => document.fullscreenElement);
  expect(await typeSize()).toBeGreaterThan(1.3 * usual);
  for (const key of ['PageDown', 'PageDown', 'PageUp']) await page.keyboard.press(key);
  await expect(page.getByRole('slider', { name: 'Step' })).toHaveValue('1');
  await page.evaluate(() => document.exitFullscreen());
  await expect(page.getByRole('textbox', { name: 'Values' })).toBeVisible();
});

test('a comparison steps two algorithms to the end of the longer, and outlasts a reload', async ({
  page,
}) => {
  await open(page, 'scan', { algorithm: 'hillis-steele' });
  await page.getByRole('button', { name: 'View' }).click();
  await page.getByRole('menuitem', { name: 'Compare two algorithms' }).click();
  await expect(page.getByLabel('Compared with')).toHaveValue('blelloch');
  await page.getByRole('slider', { name: 'Step' }).fill('8');
  await page.reload();
  await expect(page.getByRole('slider', { name: 'Step' })).toHaveValue('8');
  await expect(page.getByText('done in 6 steps')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Second picture' })).toContainText('Down-sweep');
  await page.getByRole('button', { name: 'Stop comparing' }).click();
  await expect(page.getByRole('slider', { name: 'Step' })).toHaveValue('6');
});
