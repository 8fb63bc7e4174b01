import { extent } from 'd3-array';
import { identity, type Op } from '../../cpu/scan.ts';
import { shortNumber } from '../../stage/number.ts';
import { read, say, type Sentence, unbroken, write } from '../../stage/sentence.ts';
import type { Version } from '../../trace/cells.ts';
import { lineageOf } from '../../trace/dependencies.ts';
import type { Scene } from '../topic.ts';
import type { ScanData, ScanOptions } from './task.ts';
import { hasCarry } from './program.ts';

export type ScanScene = Scene<ScanOptions, ScanData>;

export const OPERATORS: Record<Op | 'custom', { noun: string; operation: string }> = {
  add: { noun: 'sum', operation: 'addition' },
  mul: { noun: 'product', operation: 'multiplication' },
  min: { noun: 'minimum', operation: 'comparison' },
  max: { noun: 'maximum', operation: 'comparison' },
  custom: { noun: 'combination', operation: 'operation' },
};

/** Whether a cell holds the largest or smallest value of its type, put there as the identity of min or max. */
export function isExtreme({ value, array }: Version, { data, options }: ScanScene): boolean {
  const { op } = options;
  const isSelection = op === 'min' || op === 'max';
  return isSelection && array.name !== 'input' && value !== 0 && value === identity(data.values, op);
}

export function valueText(version: Version, scene: ScanScene): string {
  if (!isExtreme(version, scene)) return shortNumber(version.value);
  return version.value > 0 ? 'MAX' : 'MIN';
}

/** A column's position in the whole input. */
export function positionOf(column: number, scene: ScanScene): number {
  return column + scene.window.start - (hasCarry(scene) ? 1 : 0);
}

/** `3 + 1 = 4`, with the numbers that the thread read and wrote. */
export function calculation(version: Version, scene: ScanScene): Sentence {
  const [left, right] = scene.timeline.operandsOf(version).map((operand) => read(valueText(operand, scene)));
  const result = write(valueText(version, scene));
  if (!right) return say`${result}${scene.data.heads && ' (unchanged, since a segment starts in between)'}`;
  const { op } = scene.options;
  const callee = op === 'min' || op === 'max' ? op : 'combine';
  if (op !== 'add' && op !== 'mul') return unbroken(say`${callee}(${left}, ${right}) = ${result}`);
  return unbroken(say`${left} ${op === 'add' ? '+' : '×'} ${right} = ${result}`);
}

/** `the sum of inputs 4 to 7`, from the inputs that really reached a cell. */
export function coverage(version: Version, scene: ScanScene): string {
  const inputs = [...lineageOf(version, scene.timeline.sourcesOf).carriers].filter(({ step }) => step === 0);
  const [first, last] = extent(inputs, ({ index }) => index);
  if (first === undefined) return 'the identity';
  const from = first === 0 && hasCarry(scene) && !scene.data.heads ? 0 : positionOf(first, scene);
  const to = positionOf(last, scene);
  if (from === to) return `input ${to} alone`;
  return `the ${OPERATORS[scene.options.op].noun} of inputs ${from} ${to - from === 1 ? 'and' : 'to'} ${to}`;
}
