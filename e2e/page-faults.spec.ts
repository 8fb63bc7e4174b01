import { button, downloadResult, open, settled, valuesBox } from './support/app.ts';
import { shader, sourceBox } from './support/editor.ts';
import { upload } from './support/files.ts';
import { expect, test } from './support/test.ts';

const LONG_FILE = { 'long.csv': `rain\n${'2\n'.repeat(20_000)}` };

function fillStorage() {
  Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
    throw new DOMException('The quota has been exceeded.', 'QuotaExceededError');
  };
}

function blockStorage() {
  for (const name of ['localStorage', 'indexedDB']) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException('Access is denied.', 'SecurityError');
      },
    });
  }
}

for (const [state, spoil] of Object.entries({ full: fillStorage, blocked: blockStorage })) {
  test(`with storage ${state}, a file and an edit still run, and the user is told`, async ({ page }) => {
    await page.addInitScript(spoil);
    await open(page, 'scan');
    await expect(page.getByRole('alert')).toHaveCount(0);
    await upload(page, LONG_FILE);
    await expect(page.getByRole('alert')).toContainText('storage is full or blocked');
    expect((await downloadResult(page)).at(-1)).toBe(40_000);

    await page.goto('about:blank');
    await open(page, 'scan', { algorithm: 'hillis-steele', 'text.values': '1 2' });
    await button(page, 'Edit').click();
    await sourceBox(page).fill(`// Mine\n${shader('teaching/scan/hillis-steele')}`);
    await expect(page.getByRole('alert')).toContainText('storage is full or blocked');
    await expect(page).toHaveURL(/kernel=/);
    expect(await downloadResult(page)).toEqual([1, 3]);
  });
}

test('corrupt storage reads as empty, and data that is gone is named', async ({ page }) => {
  await open(page, 'scan');
  await upload(page, LONG_FILE);
  await page.evaluate(async () => {
    const damages = ['{', '[null]', '7'];
    for (const [at, name] of ['theme', 'drafts', 'lessons', 'solved-exercises'].entries()) {
      localStorage.setItem(`upsweep.${name}.v1`, damages[at % damages.length]);
    }
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('keyval-store'));
    const store = database.transaction('keyval', 'readwrite').objectStore('keyval');
    for (const key of await done(store.getAllKeys())) await done(store.put({ version: 1, input: 7 }, key));
  });
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('Open the file again');
  await button(page, 'Edit').click();
  await expect(sourceBox(page)).toContainText('@compute');
  await upload(page, LONG_FILE);
  await expect(page).toHaveURL(/stored/);
  await page.reload();
  expect((await downloadResult(page)).at(-1)).toBe(40_000);
  for (const route of ['lessons', 'exercises']) {
    await page.goto(`#/${route}`);
    await expect(page.locator(`main a[href^="#/${route}?"]`).first()).toBeVisible();
    await expect(page.getByRole('alert')).toHaveCount(0);
  }
});

test('a run that is overtaken by new input or another topic never appears', async ({ page }) => {
  await open(page, 'scan', { 'text.values': '1 1 1' });
  await page.evaluate(() => {
    // Each read-back waits until the test lets it go.
    const { mapAsync } = GPUBuffer.prototype;
    window.hold = () => Object.assign(window, { gate: Promise.withResolvers(), isHeld: false });
    GPUBuffer.prototype.mapAsync = async function (...given) {
      await mapAsync.apply(this, given);
      window.isHeld = true;
      await window.gate.promise;
    };
    window.seen = new Set();
    new MutationObserver(() => {
      const first = document.querySelector('[data-row=input] .cell');
      if (first) window.seen.add(first.textContent);
    }).observe(document, { subtree: true, childList: true, characterData: true });
  });
  for (const [stale, overtake, result] of [
    ['71 1 1', () => valuesBox(page).fill('2 1 1'), [2, 3, 4]],
    ['72 1 1', () => page.goto('#/compact?text.values=3+0+1'), [3, 1]],
  ]) {
    await page.evaluate(() => void window.hold());
    await valuesBox(page).fill(stale);
    await page.waitForFunction(() => window.isHeld);
    await overtake();
    await expect(valuesBox(page)).not.toHaveValue(stale);
    await page.evaluate(() => window.gate.resolve());
    expect(await downloadResult(page)).toEqual(result);
  }
  expect(await page.evaluate(() => [...window.seen].filter((value) => value !== '1'))).toEqual(['2', '3']);
});

test('a view that throws is named, and the rest of the page works on', async ({ page, consoleErrors }) => {
  await open(page, 'scan');
  await page.evaluate(() => {
    Element.prototype.scrollBy = () => {
      throw new Error('planted');
    };
  });
  await button(page, 'Next step').click();
  await expect(page.getByRole('alert')).toContainText('The picture could not be drawn: planted');
  await button(page, 'Next step').click();
  await expect(page.getByRole('status')).toContainText('2 + 6 = 8');
  expect(consoleErrors.splice(0).filter((text) => !text.includes('planted'))).toEqual([]);

  await page.evaluate(() => (Element.prototype.scrollBy = () => {}));
  await valuesBox(page).fill('4 5');
  await settled(page);
  await expect(page.locator('[data-row=input] .cell')).toHaveText(['4', '5']);
});
