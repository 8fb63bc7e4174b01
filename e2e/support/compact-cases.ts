import fc from 'fast-check';

const small = fc.integer({ min: -3, max: 6 });
const NUMBERS = {
  u32: fc.oneof(fc.nat(6), fc.constantFrom(2 ** 31, 2 ** 32 - 1)),
  i32: fc.oneof(small, fc.constantFrom(-(2 ** 31), 2 ** 31 - 1)),
  plainFloats: fc.oneof(small, fc.constantFrom(-0, 0.1, 2.5, -2.5, 2 ** 24 + 2, 3e38)),
  anyFloats: fc.oneof(small, fc.constantFrom(-0, 0.1, NaN, Infinity, -Infinity, 1e-42, -1e-42)),
};

/** Options and values that meet at the edges of each type. */
export const compactCases = fc.constantFrom(...Object.keys(NUMBERS)).chain((kind) =>
  fc.record({
    options: fc.record({
      type: fc.constant(kind.endsWith('32') ? kind : 'f32'),
      action: fc.constantFrom('keep', 'remove'),
      test: fc.constantFrom('zero', 'nonzero', 'even', 'odd', 'lt', 'le', 'gt', 'ge', 'eq', 'ne'),
      operand: fc.constantFrom(
        0,
        -1,
        2,
        2.5,
        -2.5,
        0.1,
        1e-42,
        1e-60,
        2 ** 31,
        -(2 ** 31),
        2 ** 32,
        1e39,
        -1e39,
      ),
    }),
    inputs: fc.record({ values: fc.array(NUMBERS[kind], { minLength: 1, maxLength: 21, size: 'max' }) }),
  }),
);
