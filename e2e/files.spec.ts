import { zipSync } from 'fflate';
import { expectAccessible } from './support/accessible.ts';
import { downloadResult, open, settled, valuesBox } from './support/app.ts';
import { floatNpy, npy, workbook } from './support/binary-files.ts';
import { choose, downloaded, imported, importStep, upload } from './support/files.ts';
import { expect, test } from './support/test.ts';

async function press(page, name) {
  await page.getByRole('button', { name }).click();
  await imported(page);
}

test('each format loads as it is', async ({ page }) => {
  const files = [
    ['comma.csv', '\ufeffname,mass\r\n"a, b",1.5\r\nc,-2\r\n', '1.5 -2'],
    ['semicolon.csv', 'Bericht\n\nOrt;Menge\nKöln;1.234,5\nGraz;2,25\n', '1234.5 2.25'],
    ['tabs.tsv', 'x\t3\ny\t4\n', '3 4'],
    ['printout.txt', 'array([5, 6], dtype=int32)', '5 6'],
    ['list.json', '[7, 8]', '7 8'],
    ['records.json', '[{"id": "a", "v": 9}, {"id": "b", "v": 10}]', '9 10'],
    ['book.xlsx', workbook({ Sheet1: [['v'], [11], [12]] }), '11 12'],
    ['fortran.npy', npy("'>i2'", '(2, 2)', '0001000300020004', 'True'), '1 2 3 4'],
    ['arrays.npz', zipSync({ 'v.npy': floatNpy([0.5, 13]) }), '0.5 13'],
  ];
  await open(page, 'scan');
  for (const [name, content, values] of files) {
    await upload(page, { [name]: content });
    await expect(valuesBox(page), name).toHaveValue(values);
  }
  expect(await downloadResult(page)).toEqual([0.5, 13.5]);

  await page.goBack();
  await expect(valuesBox(page)).toHaveValue('1 2 3 4');
  await page.reload();
  expect(await downloadResult(page)).toEqual([1, 3, 6, 10]);
});

test('doubt is asked about, and a failed load leaves the data as it was', async ({ page }) => {
  await open(page, 'scan', { 'text.values': '4 2' });
  const refusals = [
    ['ragged.csv', 'a,b\n1,2\n3\n4,5\n', 'Line 3 has 1 field'],
    ['complex.npy', npy("'<c8'", '(1,)', '00'.repeat(8)), 'complex'],
    ['huge.npy', npy("'<f4'", '(99999999999,)', '00'), 'claims the shape'],
    ['infinite.csv', 'v\n1\ninf\n', 'value 2 is Infinity'],
    ['thousands.csv', '1,234\n5,678\n', '“1,234” on line 1 is ambiguous'],
  ];
  for (const [name, content, cause] of refusals) {
    await upload(page, { [name]: content });
    await expect(page.getByRole('alert')).toContainText(cause);
    await expect(valuesBox(page)).toHaveValue('4 2');
  }
  await press(page, 'Commas mark thousands');
  await expect(valuesBox(page)).toHaveValue('1234 5678');

  await upload(page, { 'gaps.csv': 'v,city\n1,Oslo\n,Oslo\n3,Rome\nNA,Rome\n5,Rome\n' });
  await expect(page.getByRole('alert')).toContainText('2 cells are missing in “v”');
  await press(page, 'Fill them');
  await expect(valuesBox(page)).toHaveValue('1 0 3 0 5');
  await press(page, 'Drop those rows');
  await page.getByRole('button', { name: 'Show rows' }).click();
  await choose(page, 'Segment heads from', 'city');
  await expectAccessible(page);
  expect(await downloadResult(page)).toEqual([1, 3, 8]);

  await valuesBox(page).fill('a\tb\n1\t20\n3\t40');
  await press(page, 'Choose how to read it');
  await choose(page, 'Column', 'b');
  await expect(valuesBox(page)).toHaveValue('20 40');
});

test('a dropped table leaves in each format, and its text stays text', async ({ page, context }) => {
  await open(page, 'compact');
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'stock.csv'));
    return transfer;
  }, 'item,left\n=1+1,7\nnone left,0\n<b>bolt</b>,16777217\n');
  await page.locator('main').dispatchEvent('dragover', { dataTransfer });
  await expect(page.getByText('Drop to open')).toBeVisible();
  await page.locator('main').dispatchEvent('drop', { dataTransfer });
  await imported(page);
  await page.getByRole('button', { name: 'Show rows' }).click();
  await expect(importStep(page).getByRole('cell', { name: '<b>bolt</b>' })).toBeVisible();

  expect(String(await downloaded(page, 'Download rows'))).toBe("item,left\n'=1+1,7\n<b>bolt</b>,16777217\n");
  expect(JSON.parse(await downloaded(page, 'Download JSON')).result).toEqual([7, 16777217]);
  expect((await downloaded(page, 'Download .npy')).toString('hex')).toMatch(
    /^934e554d5059.*0a0700000001000001$/,
  );
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.getByRole('button', { name: 'Other formats' }).click();
  await page.getByRole('menuitem', { name: 'Copy as Python' }).click();
  await expect(page.getByText('Copied as Python')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('[7, 16777217]');
});

test('a long read shows its progress, and can be cancelled', async ({ page }) => {
  await open(page, 'scan', { 'text.values': '4 2' });
  await page.getByLabel('Open file').evaluate((input) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(Array(300).fill('1.5\n'.repeat(100_000)), 'long.csv'));
    input.files = transfer.files;
    input.dispatchEvent(new Event('change', { bubbles: true }));
  });
  await expect(page.getByRole('progressbar', { name: 'Reading' })).toHaveAttribute('value', /^0\.\d/);
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(importStep(page)).toBeHidden();
  await settled(page);
  await expect(valuesBox(page)).toHaveValue('4 2');
});
