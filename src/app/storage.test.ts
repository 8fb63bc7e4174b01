import * as v from 'valibot';
import { afterEach, expect, test, vi } from 'vitest';
import { stored } from './storage.ts';

afterEach(() => vi.unstubAllGlobals());

function browserWith(items) {
  vi.stubGlobal('localStorage', {
    getItem: (key) => items[key] ?? null,
    setItem: (key, text) => (items[key] = text),
  });
  return items;
}
const sizes = (version = 1) => stored('sizes', version, v.array(v.number()), []);

test('a value outlives the page, within its version', () => {
  browserWith({});
  expect(sizes().write([1, 2])).toBe(true);
  expect(sizes().read()).toEqual([1, 2]);
  expect(sizes(2).read()).toEqual([]);
});

test.each(['{', '["one"]', 'null'])('damaged text %s reads as the initial value', (text) => {
  browserWith({ 'upsweep.sizes.v1': text });
  expect(sizes().read()).toEqual([]);
});

test('with storage blocked a value lasts for the page, and the writer is told', () => {
  vi.stubGlobal('localStorage', undefined);
  const value = sizes();
  expect(value.write([3])).toBe(false);
  expect(value.read()).toEqual([3]);
});
