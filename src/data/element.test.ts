import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatValue, inferType, toValues } from './element.ts';

const of = (...numbers) => Float64Array.from(numbers);

test.each([
  [[], 'i32'],
  [[-(2 ** 31), 2 ** 31 - 1], 'i32'],
  [[0, 2 ** 31], 'u32'],
  [[-1, 2 ** 31], 'f32'],
  [[2 ** 32], 'f32'],
  [[1, 0.5], 'f32'],
  [[NaN], 'f32'],
])('%j is %s', (numbers, type) => {
  expect(inferType(of(...numbers))).toBe(type);
});

test.each([
  [[1, -1], 'u32', 'Value 2 is -1, but u32'],
  [[2 ** 31], 'i32', 'Value 1 is 2147483648, but i32'],
  [[0, 0, 2.5], 'i32', 'Value 3 is 2.5'],
  [[NaN], 'u32', 'Value 1 is NaN'],
  [[1, 1e39], 'f32', 'Value 2 is 1e+39, but f32'],
])('%j does not fit %s', (numbers, type, message) => {
  expect(() => toValues(of(...numbers), type)).toThrow(message);
});

test('each kind of rounding has its own note', () => {
  expect(toValues(of(0.5, NaN, -Infinity, -0), 'f32')).toEqual({
    values: Float32Array.of(0.5, NaN, -Infinity, -0),
    notes: [],
  });
  expect(toValues(of(0.1, 16777217, 1e-60, 0.2), 'f32').notes).toEqual([
    expect.stringMatching(/^1 whole number lost precision.*16777217 \(value 2\) became 16777216/),
    expect.stringMatching(/^1 value fell below.*became 0/),
    expect.stringMatching(/rounds 2 values slightly: 0.1 \(value 1\) became 0.100000001/),
  ]);
});

test('an f32 is written with the fewest digits that give its bits back', () => {
  expect([0.1, -0, 1e-45, 16777216, 1 / 3, 3.4028235e38].map((value) => formatValue(value, 'f32'))).toEqual([
    ...['0.1', '-0', '1e-45', '16777216', '0.33333334', '3.4028235e+38'],
  ]);
  fc.assert(
    fc.property(fc.float(), (value) => {
      expect(Math.fround(Number(formatValue(value, 'f32')))).toBe(value);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
