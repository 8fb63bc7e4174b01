import fc from 'fast-check';

const NUMBERS = {
  u32: fc.integer({ min: 0, max: 2 ** 32 - 1 }),
  i32: fc.integer(),
  f32: fc.integer({ min: -200, max: 200 }).map((n) => n / 97),
};

/** Every type, operator and mode, on ragged lengths. */
export const scanCases = fc.constantFrom('u32', 'i32', 'f32').chain((type) =>
  fc.record({
    options: fc.record({
      type: fc.constant(type),
      op: fc.constantFrom('add', 'mul', 'min', 'max'),
      mode: fc.constantFrom('inclusive', 'exclusive'),
      segmented: fc.boolean(),
    }),
    inputs: fc
      .array(fc.tuple(NUMBERS[type], fc.constantFrom(0, 0, 0, 7)), {
        minLength: 1,
        maxLength: 70,
        size: 'max',
      })
      .map((cells) => ({ values: cells.map(([value]) => value), heads: cells.map(([, head]) => head) })),
  }),
);
