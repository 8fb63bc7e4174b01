// WGSL's operators and conversions on single numbers, for constants and the simulator alike.
import { isFloat, type ScalarKind, type Value } from './types.ts';

export type ScalarFunction = (...args: number[]) => number;

const floatCell = new Float32Array(1);
const wordCell = new Uint32Array(floatCell.buffer);

export function toWord(scalar: ScalarKind, value: number): number {
  if (scalar !== 'f32') return value >>> 0;
  floatCell[0] = value;
  return wordCell[0];
}

export function fromWord(scalar: ScalarKind, word: number): number {
  if (scalar !== 'f32') return scalar === 'i32' ? word | 0 : word;
  wordCell[0] = word;
  return floatCell[0];
}

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);

/** Wraps or rounds an exact result into its type. */
export const FIT: Record<ScalarKind, (exact: number) => number> = {
  u32: (exact) => exact >>> 0,
  i32: (exact) => exact | 0,
  f32: Math.fround,
  bool: (exact) => (exact === 0 ? 0 : 1),
  // Adding zero turns −0 into 0.
  'abstract-int': (exact) => exact + 0,
  'abstract-float': (exact) => exact,
};

/** A float stops at the last integer that both types can hold. */
const FLOAT_RANGE = { u32: [0, 2 ** 32 - 256], i32: [-(2 ** 31), 2 ** 31 - 128] };
const INTEGER_RANGE = { u32: [0, 2 ** 32 - 1], i32: [-(2 ** 31), 2 ** 31 - 1] };

export function conversion(from: ScalarKind, to: ScalarKind): ScalarFunction {
  const fit = FIT[to];
  if (!isFloat(from) || (to !== 'u32' && to !== 'i32')) return fit;
  const [least, most] = from === 'f32' ? FLOAT_RANGE[to] : INTEGER_RANGE[to];
  return (value) => fit(clamp(value, least, most));
}

export const COMPARISONS: Record<string, ScalarFunction> = {
  '==': (a, b) => +(a === b),
  '!=': (a, b) => +(a !== b),
  '<': (a, b) => +(a < b),
  '<=': (a, b) => +(a <= b),
  '>': (a, b) => +(a > b),
  '>=': (a, b) => +(a >= b),
};

const wide =
  (operator: (a: bigint, b: bigint) => bigint): ScalarFunction =>
  (a, b) =>
    Number(operator(BigInt(a), BigInt(b)));

function exactOperators(scalar: ScalarKind): Record<string, ScalarFunction> {
  const logic: Record<string, ScalarFunction> = { '&': (a, b) => a & b, '|': (a, b) => a | b };
  if (scalar === 'bool') return logic;
  const fit = FIT[scalar];
  const common: Record<string, ScalarFunction> = {
    '+': (a, b) => a + b,
    '-': (a, b) => a - b,
    '*': (a, b) => a * b,
  };
  if (isFloat(scalar)) {
    return { ...common, '/': (a, b) => a / b, '%': (a, b) => a - fit(b * Math.trunc(fit(a / b))) };
  }
  common['/'] = (a, b) => (b === 0 ? a : Math.trunc(a / b));
  common['%'] = (a, b) => (b === 0 ? 0 : a % b);
  if (scalar === 'abstract-int') {
    return {
      ...common,
      '&': wide((a, b) => a & b),
      '|': wide((a, b) => a | b),
      '^': wide((a, b) => a ^ b),
      '<<': (a, b) => a * 2 ** b,
      '>>': wide((a, b) => a >> b),
    };
  }
  return {
    ...common,
    ...logic,
    '*': Math.imul,
    '^': (a, b) => a ^ b,
    '<<': (a, b) => a << b,
    '>>': scalar === 'u32' ? (a, b) => a >>> b : (a, b) => a >> b,
  };
}

export function binaryFunction(operator: string, scalar: ScalarKind): ScalarFunction | undefined {
  if (operator in COMPARISONS) return COMPARISONS[operator];
  const exact = exactOperators(scalar)[operator];
  const fit = FIT[scalar];
  return exact && ((a, b) => fit(exact(a, b)));
}

export function unaryFunction(operator: string, scalar: ScalarKind): ScalarFunction | undefined {
  const fit = FIT[scalar];
  if (scalar === 'bool') return operator === '!' ? (a) => 1 - a : undefined;
  if (operator === '-' && scalar !== 'u32') return (a) => fit(-a);
  return operator === '~' && !isFloat(scalar) ? (a) => fit(-a - 1) : undefined;
}

/** Lifts a function to vectors of `count` components. A scalar argument serves every component. */
export function componentwise(each: ScalarFunction, count: number): (...args: Value[]) => Value {
  if (count === 0) return each as (...args: Value[]) => Value;
  return (...args) =>
    Array.from({ length: count }, (_, index) =>
      each(...args.map((arg) => (typeof arg === 'number' ? arg : (arg[index] as number)))),
    );
}

/** What each atomic leaves in its cell, before it is wrapped. For a compare-exchange, when it succeeds. */
export const ATOMICS: Record<string, (old: number, operand: number) => number> = {
  atomicLoad: (old) => old,
  atomicStore: (_, operand) => operand,
  atomicExchange: (_, operand) => operand,
  atomicCompareExchangeWeak: (_, operand) => operand,
  atomicAdd: (old, operand) => old + operand,
  atomicSub: (old, operand) => old - operand,
  atomicMin: Math.min,
  atomicMax: Math.max,
  atomicAnd: (old, operand) => old & operand,
  atomicOr: (old, operand) => old | operand,
  atomicXor: (old, operand) => old ^ operand,
};
