import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { typeOf } from './element.ts';
import { generate, generatorKinds } from './generate.ts';

const types = ['u32', 'i32', 'f32'];

test.each([
  ['random', 'u32', [3, 7, 6, 0, 9, 7, 1, 3]],
  ['sorted', 'i32', [-3, -2, 0, 0, 3, 4, 4, 6]],
  ['reversed', 'f32', [4.5, 3.5, 3.5, 3, 1.5, 1.5, 0.5, 0]],
  ['few-distinct', 'u32', [3, 7, 5, 1, 7, 7, 1, 3]],
  ['sparse', 'i32', [0, 3, 0, 4, 0, 0, 0, 3]],
  ['normal', 'f32', [2, 2.5, 2.5, 2.5, 2.5, 3, 2, 2.5]],
])('a short %s %s array is small and stays as it is', (kind, type, expected) => {
  const values = generate({ kind, type, length: 8, seed: 1 });
  expect([...values]).toEqual(expected);
  expect(typeOf(values)).toBe(type);
});

// Saved links depend on this digest. A change that moves it must be a new kind instead.
test('every kind, type and scale stays as it is', () => {
  const hash = createHash('sha256');
  for (const kind of generatorKinds)
    for (const type of types)
      for (const length of [0, 32, 33, 256, 257, 65536, 65537])
        hash.update(generate({ kind, type, length, seed: length + 7 }));
  expect(hash.digest('hex')).toMatchInlineSnapshot(
    `"8af75889dc2931db3c323a1fb7b91476042fe8c2eaf9e12061c6aef89420ca7f"`,
  );
});

test.each(types)('%s arrays have the shape that their kind names', (type) => {
  const make = (kind, zeroShare) => generate({ kind, type, length: 20_000, seed: 3, zeroShare });
  const zeros = (values) => values.filter((value) => value === 0).length / values.length;
  expect(make('sorted')).toEqual(make('random').sort());
  expect(make('reversed')).toEqual(make('sorted').reverse());
  expect(new Set(make('few-distinct')).size).toBe(4);
  expect(zeros(make('sparse', 0.9))).toBeCloseTo(0.9, 1);
  expect([zeros(make('sparse', 0)), zeros(make('sparse', 1))]).toEqual([0, 1]);
  const middleHalf = (values) => values.sort()[15_000] - values[5_000];
  expect(middleHalf(make('normal'))).toBeLessThan(middleHalf(make('random')) / 2);
});

test('refuses a length or share that makes no sense', () => {
  const spec = { kind: 'sparse', type: 'u32', length: 4, seed: 1 };
  expect(() => generate({ ...spec, length: 2.5 })).toThrow('length');
  expect(() => generate({ ...spec, zeroShare: 2 })).toThrow('share of zeros');
});
