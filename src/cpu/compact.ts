import { gather, type Values } from './values.ts';

export type Keep = 'nonzero' | 'even' | 'odd' | 'lt' | 'le' | 'gt' | 'ge' | 'eq' | 'ne';

export interface CompactOptions {
  keep?: Keep;
  operand?: number;
  /** Remove the values that pass, and keep all others. */
  invert?: boolean;
}

const TESTS: Record<Keep, (value: number, operand: number) => boolean> = {
  nonzero: (value) => value !== 0,
  even: (value) => value % 2 === 0,
  odd: (value) => Math.abs(value % 2) === 1,
  lt: (value, operand) => value < operand,
  le: (value, operand) => value <= operand,
  gt: (value, operand) => value > operand,
  ge: (value, operand) => value >= operand,
  eq: (value, operand) => value === operand,
  ne: (value, operand) => value !== operand,
};

export function survives(value: number, options: CompactOptions = {}): boolean {
  const { keep = 'nonzero', operand = 0, invert = false } = options;
  return TESTS[keep](value, operand) !== invert;
}

/** The survivors in their order, and where each stood in the input. */
export function compactWithPositions<T extends Values>(
  values: T,
  options: CompactOptions = {},
): { values: T; positions: Uint32Array } {
  const found = new Uint32Array(values.length);
  let count = 0;
  for (let index = 0; index < values.length; index++) {
    if (survives(values[index], options)) found[count++] = index;
  }
  const positions = found.slice(0, count);
  return { values: gather(values, positions), positions };
}

export function compact<T extends Values>(values: T, options: CompactOptions = {}): T {
  return compactWithPositions(values, options).values;
}
