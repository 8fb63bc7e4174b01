import fc from 'fast-check';
import { expect, test } from 'vitest';
import { prepareRadixSort } from './radix-sort.ts';
import { sort } from './sort.ts';
import { bitsOf, positionsUpTo } from './values.ts';

// As floats: both zeros, a subnormal, both infinities and NaN of either sign.
const EDGES = [0, 0x80000000, 1, 0x7f800000, 0xff800000, 0x7fc00000, 0xffc00001, 0xffffffff, 0x7fffffff];
const word = fc.oneof(fc.constantFrom(...EDGES), fc.nat(3000), fc.nat(2 ** 32 - 1));

test.each([Uint32Array, Int32Array, Float32Array])('the radix sort of %o is the reference sort', (Type) => {
  const words = fc.oneof(fc.array(word, { maxLength: 40, size: 'max' }), fc.array(fc.nat(3000)));
  const property = fc.property(words, fc.boolean(), (words, descending) => {
    const keys = new Type(Uint32Array.from(words).buffer);
    const expected = sort(keys, { descending });
    const run = prepareRadixSort(keys, positionsUpTo(keys.length), descending);
    run();
    expect(run().map(bitsOf)).toEqual([bitsOf(expected.keys), expected.order]);
    expect(prepareRadixSort(keys, undefined, descending)().map(bitsOf)).toEqual([bitsOf(expected.keys)]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
