import { arrayLike, type Values } from './values.ts';

export type Op = 'add' | 'mul' | 'min' | 'max';

export interface ScanOptions {
  op?: Op;
  exclusive?: boolean;
  heads?: Uint32Array;
}

type Combine = (left: number, right: number) => number;

const LARGEST_F32 = (2 - 2 ** -23) * 2 ** 127;

const IN_F64: Record<Op, Combine> = {
  add: (left, right) => left + right,
  mul: (left, right) => left * right,
  min: Math.min,
  max: Math.max,
};

/** What an exclusive scan of this type of array starts from. */
export function identity(values: Values, op: Op): number {
  if (op === 'add') return 0;
  if (op === 'mul') return 1;
  if (values instanceof Float32Array) return op === 'min' ? LARGEST_F32 : -LARGEST_F32;
  if (values instanceof Int32Array) return op === 'min' ? 2 ** 31 - 1 : -(2 ** 31);
  return op === 'min' ? 2 ** 32 - 1 : 0;
}

function in32Bits(values: Values, op: Op): Combine {
  if (values instanceof Float32Array) return (left, right) => Math.fround(IN_F64[op](left, right));
  const combine = op === 'mul' ? Math.imul : IN_F64[op];
  if (values instanceof Int32Array) return (left, right) => combine(left, right) | 0;
  return (left, right) => combine(left, right) >>> 0;
}

function scanInto<T extends Values | Float64Array>(
  result: T,
  values: Values,
  combine: Combine,
  { op = 'add', exclusive = false, heads }: ScanOptions,
): T {
  const start = identity(values, op);
  let running = start;
  for (let index = 0; index < values.length; index++) {
    const before = heads?.[index] ? start : running;
    running = combine(before, values[index]);
    result[index] = exclusive ? before : running;
  }
  return result;
}

/** A left-to-right scan in the array's own arithmetic: integers wrap, floats round at each step. */
export function scan<T extends Values>(values: T, options: ScanOptions = {}): T {
  return scanInto(arrayLike(values), values, in32Bits(values, options.op ?? 'add'), options);
}

/** The same scan in f64, which shows where 32 bits wrapped or how far they drifted. */
export function scanF64(values: Values, options: ScanOptions = {}): Float64Array {
  return scanInto(new Float64Array(values.length), values, IN_F64[options.op ?? 'add'], options);
}

export function reduce(values: Values, { op = 'add' }: { op?: Op } = {}): number {
  const combine = in32Bits(values, op);
  let total = identity(values, op);
  for (const value of values) total = combine(total, value);
  return total;
}
