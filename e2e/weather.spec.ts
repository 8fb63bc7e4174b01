import { randomLcg } from 'd3-random';
import { downloadResult, open } from './support/app.ts';
import { choose, importStep, upload } from './support/files.ts';
import { expect, test } from './support/test.ts';

/** Four years of made-up weather. Amounts are in tenths, so that their sums are exact. */
function weather() {
  const random = randomLcg(2012);
  return Array.from({ length: 1461 }, (_, day) => ({
    date: new Date(Date.UTC(2012, 0, 1 + day)).toISOString().slice(0, 10),
    warmth: Math.round(110 - 130 * Math.cos((2 * Math.PI * day) / 365.25) + 60 * random()),
    rain: random() < 0.55 ? 0 : Math.ceil(300 * random() ** 3),
  }));
}

test('a running total of rain: upload, choose a column, step both ways, download', async ({ page }) => {
  const days = weather();
  const tenths = (amount) => (amount / 10).toFixed(1);
  const lines = days.map(({ date, warmth, rain }) =>
    [date, tenths(warmth), tenths(rain), rain ? 'rain' : 'sun'].join(),
  );

  await open(page, 'scan');
  await upload(page, { 'weather.csv': ['date,temp_max,precipitation,weather', ...lines, ''].join('\n') });
  await expect(importStep(page)).toContainText('1,461 rows');
  await expect(importStep(page).getByRole('cell', { name: '2012-01-02' })).toBeVisible();
  await choose(page, 'Column', 'precipitation');
  await expect(page.getByText(/Recorded on/)).toBeVisible();

  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const [slider, sentence] = [page.getByRole('slider', { name: 'Step' }), page.getByRole('status')];
  await press('Next step');
  await expect(slider).toHaveValue('1');
  const first = await sentence.textContent();
  await press('Next step');
  await expect(slider).toHaveValue('2');
  await expect(sentence).not.toHaveText(first);
  await press('Previous step');
  await expect(slider).toHaveValue('1');
  await expect(sentence).toHaveText(first);

  const totals = await downloadResult(page);
  let sum = 0;
  const expected = days.map(({ rain }) => (sum += rain) / 10);
  expect(totals).toHaveLength(1461);
  expect(totals.filter((total, day) => !(Math.abs(total - expected[day]) <= 1e-5 * expected[day]))).toEqual(
    [],
  );
});
