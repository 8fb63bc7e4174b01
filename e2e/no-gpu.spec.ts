import { downloadResult, open, settled } from './support/app.ts';
import { launchOptions } from './support/browser.js';
import { expect, test } from './support/test.ts';

test.use({ launchOptions: launchOptions('none'), reducedMotion: 'reduce' });

const upTo = (length, valueAt) => Array.from({ length }, (_, i) => valueAt(i));
const LONG = 1500;

/** For each topic, a short and a long input of the user's own: the values of each role, and the result. */
const TOPICS = {
  scan: [
    [{ values: [5, -2, 9] }, [5, 3, 12]],
    [{ values: upTo(LONG, () => 2) }, upTo(LONG, (i) => 2 * i + 2)],
  ],
  compact: [
    [{ values: [0, 8, 0, 2] }, [8, 2]],
    [{ values: upTo(LONG, (i) => (i % 2) * i) }, upTo(LONG / 2, (i) => 2 * i + 1)],
  ],
  sort: [
    [{ values: [2.5, -1, 2] }, [-1, 2, 2.5]],
    [{ values: upTo(LONG, (i) => (7 * i) % LONG) }, upTo(LONG, (i) => i)],
  ],
  race: [
    [{ values: [50, 1, 60, 2] }, [50, 0, 60, 0]],
    [{ values: upTo(LONG, (i) => i + 39) }, upTo(LONG, (i) => (i < 3 ? 0 : i + 39))],
  ],
  recurrence: [
    [{ a: [1, 2, 3], b: [2], x0: [1] }, [3, 8, 19]],
    [{ a: upTo(LONG, () => 1), b: [1], x0: [0] }, upTo(LONG, (i) => i + 1)],
  ],
  queue: [
    [{ graph: ['A B 3', 'B C 1', 'A C 4'] }, [1, 3]],
    [{ graph: upTo(LONG, (i) => `${i} ${i + 1} ${i + 1}`) }, upTo(LONG, (i) => i + 1)],
  ],
};

/** Picks each algorithm in turn, those in menus too. */
async function* eachAlgorithm(page) {
  const items = page.getByRole('menuitem');
  for (const segment of await page.getByRole('group', { name: 'Algorithm' }).getByRole('button').all()) {
    const isMenu = (await segment.getAttribute('aria-haspopup')) !== null;
    await segment.click();
    if (!isMenu) {
      yield await segment.textContent();
      continue;
    }
    await expect(items.first()).toBeVisible();
    for (const [i, title] of (await items.allTextContents()).entries()) {
      if (i > 0) await segment.click();
      await items.nth(i).click();
      yield title;
    }
  }
}

for (const [topic, cases] of Object.entries(TOPICS)) {
  test(`${topic} runs every algorithm on the simulator, and a long input on the CPU`, async ({ page }) => {
    await open(page, topic);
    expect(await page.evaluate(async () => (await navigator.gpu?.requestAdapter()) ?? null)).toBeNull();
    await expect(page.getByRole('note')).toContainText(/(no GPU adapter|no WebGPU).*To use the GPU/);

    for await (const title of eachAlgorithm(page)) {
      await settled(page);
      await page.keyboard.press('End');
      await expect(page.getByRole('slider', { name: 'Step' }), title).not.toHaveValue('0');
      await expect(page.getByText('Simulated on the CPU'), title).toBeVisible();
      await expect(page.locator('.panner svg').first(), title).toBeVisible();
      await expect(page.getByRole('status'), title).toHaveText(/\w/);
      await expect(page.locator('.notice.fault'), title).toHaveCount(0);
    }

    for (const [inputs, expected] of cases) {
      const texts = Object.entries(inputs).map(([role, values]) => [
        `text.${role}`,
        values.join(role === 'graph' ? '\n' : ' '),
      ]);
      await open(page, topic, {
        ...(topic === 'queue' && { algorithm: 'boruvka' }),
        ...Object.fromEntries(texts),
      });
      const result = await downloadResult(page);
      expect(topic === 'queue' ? result.toSorted((a, b) => a - b) : result).toEqual(expected);
    }
    await expect(page.getByRole('region', { name: 'Counts' })).toContainText('computed on the CPU');
  });
}

test('the lab works, and offers no simulated runs as the GPU’s', async ({ page }) => {
  await open(page, 'race');
  await page.getByRole('button', { name: 'Open the lab' }).click();
  await expect(page.getByRole('region', { name: 'Orders' })).toContainText('over all 2,520 orders');
  await page.getByRole('button', { name: 'Step thread 2' }).click();
  await expect(page.getByRole('status')).toContainText('Thread 2 reads 0');
  await expect(page.getByRole('button', { name: 'Run 100 times' })).toBeDisabled();
  await expect(page.getByRole('button', { name: 'WebGPU', exact: true })).toHaveCount(0);
});
