import { PUBLISHED } from './support/recurrence-cases.ts';
import { expect, test } from './support/test.ts';

const repeat = (value, length) => Array(length).fill(value);

test('recurrence gives the published results', async ({ inPage }) => {
  for (const input of PUBLISHED) {
    expect(await inPage('recurrence', 'solve', input), input.id).toEqual(input.expected);
  }
});

test('recurrence agrees with f64 on random shapes', async ({ inPage }) => {
  const runs = process.env.UPSWEEP_GPU === 'hardware' ? 200 : 12;
  expect(await inPage('recurrence', 'checkRandomShapes', runs)).toBe(`${runs} agree`);
});

test('recurrence is right for every shape of 2^25 values', async ({ inPage }) => {
  test.skip(process.env.UPSWEEP_GPU !== 'hardware', 'Too slow on a software adapter.');
  for (const shape of [
    [1, 2 ** 25],
    [3, 11184810],
    [8191, 4096],
    [8193, 4095],
    [2 ** 16, 511],
    [2 ** 22, 8],
    [2 ** 25, 1],
  ]) {
    expect(await inPage('recurrence', 'errorOnShape', 'exact', ...shape), `${shape}`).toBe(0);
  }
  expect(await inPage('recurrence', 'errorOnShape', 'fading', 1, 2 ** 25)).toBeLessThan(1e-5);
  expect(await inPage('recurrence', 'errorWithGrowth', 2 ** 23, { from: 0, to: 2 ** 23, factor: 2 })).toBe(0);
});

test('a series beside one that overflows is still scanned, and unharmed', async ({ inPage }) => {
  const b = [...repeat(1e10, 4096), ...repeat(1, 4096)];
  const values = await inPage('recurrence', 'solve', { a: repeat(1, 8192), b, x0: [1, 2 ** 24] });
  // One step after another, f32 would stay at 2^24 for ever.
  expect(Math.abs(values.at(-1) - (2 ** 24 + 4096))).toBeLessThan(16);
});

test('recurrence gives the same bits on every run', async ({ inPage }) => {
  expect(await inPage('recurrence', 'repeatsItsBits', 2, 20001)).toBe(true);
});

test('the encoder form takes a count on the GPU, and writes nothing past it', async ({ inPage }) => {
  for (const shape of [
    [1, 4099, 9000],
    [5, 3, 9000],
    [7, 1, 9000],
    [5, 3, 100],
    [2, 0, 9000],
  ]) {
    expect(await inPage('recurrence', 'encodeCounted', ...shape), `${shape}`).toEqual({
      error: 0,
      keepsTail: true,
    });
  }
  expect(await inPage('recurrence', 'refusalInPlace')).toMatch('b and output are in one buffer');
});

test('recurrence names what is wrong with its input', async ({ inPage }) => {
  const refusal = (changed, replaced) =>
    inPage('recurrence', 'refusalOf', { a: [1, 2, 3], b: [1, 1, 1], x0: [0], ...changed }, replaced);
  expect(await refusal({ a: [1, NaN, NaN] })).toMatch('a[1] is NaN');
  expect(await refusal({ b: [1, 1, -Infinity] })).toMatch('b[2] is -Infinity');
  expect(await refusal({ x0: [Infinity] })).toMatch('x0[0] is Infinity');
  expect(await refusal({ b: [1, 1] })).toBe('a has 3 values, but b has 2.');
  expect(await refusal({ x0: [0, 0] })).toMatch('do not split evenly into the 2 series');
  expect(await refusal({ x0: [] })).toMatch('do not split evenly into the 0 series');
  expect(await refusal({}, { b: Uint32Array.of(1, 1, 1) })).toBe('b must be a Float32Array.');
});
