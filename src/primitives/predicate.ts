import predicate from '../../shaders/tuned/common/predicate.wgsl?raw';
import type { Kernel } from './context.ts';
import { checkChoice, type ValueType } from './views.ts';

const KEEPS = ['nonzero', 'even', 'odd', 'lt', 'le', 'gt', 'ge', 'eq', 'ne'] as const;

export type Keep = (typeof KEEPS)[number];

export interface Test {
  keep?: Keep;
  /** What `lt`, `le`, `gt`, `ge`, `eq` and `ne` compare with, as JavaScript would. 0 unless given. */
  operand?: number;
  /** Remove the values that pass and keep all others, NaN included. */
  invert?: boolean;
}

/** From the first rank up to, but not including, the second. */
type Ranks = [number, number];

// An integer is its own rank. A float's is a u32 that grows with it, with NaNs beyond the two infinities.
const ORDERED_RANKS: Record<ValueType, Ranks> = {
  u32: [0, 2 ** 32],
  i32: [-(2 ** 31), 2 ** 31],
  f32: [0x007fffff, 0xff800001],
};

function valueAt(type: ValueType, rank: number): number {
  if (type !== 'f32') return rank;
  return new Float32Array(Uint32Array.of(rank >= 2 ** 31 ? rank - 2 ** 31 : ~rank).buffer)[0];
}

// Searching with JavaScript's own comparison makes fractions, −0 and far operands exact.
function firstRankWhere(type: ValueType, holds: (value: number) => boolean): number {
  let [low, high] = ORDERED_RANKS[type];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (holds(valueAt(type, middle))) high = middle;
    else low = middle + 1;
  }
  return low;
}

function ranksOf(type: ValueType, keep: Keep, operand: number): Ranks {
  if (keep === 'even') return [0, 1];
  if (keep === 'odd') return [1, 2];
  if (Number.isNaN(operand)) return [0, 0];
  const [start, end] = ORDERED_RANKS[type];
  const equal = firstRankWhere(type, (value) => value >= operand);
  const above = firstRankWhere(type, (value) => value > operand);
  if (keep === 'lt') return [start, equal];
  if (keep === 'le') return [start, above];
  if (keep === 'gt') return [above, end];
  if (keep === 'ge') return [equal, end];
  return [equal, above];
}

export function checkNumber(name: string, value: number): void {
  if (typeof value !== 'number') throw new TypeError(`${name} must be a number, not ${typeof value}.`);
}

/** The WGSL of a test, and the three words of its `Predicate`. */
export function compileTest(
  type: ValueType,
  { keep = 'nonzero', operand = 0, invert = false }: Test,
): { source: string; constants: Kernel['constants']; words: number[] } {
  checkChoice('keep', keep, KEEPS);
  checkNumber('operand', operand);
  const [lowest, end] = ranksOf(type, keep, keep === 'nonzero' ? 0 : operand);
  const inverted = (keep === 'ne' || keep === 'nonzero') !== Boolean(invert);
  const BY_PARITY = keep === 'even' || keep === 'odd';
  return {
    source: predicate,
    constants: { BY_PARITY, IS_FLOAT: type === 'f32' },
    // A span cannot be empty, so "none" is written as "not all".
    words: lowest < end ? [lowest, end - 1 - lowest, Number(inverted)] : [0, 0xffffffff, Number(!inverted)],
  };
}
