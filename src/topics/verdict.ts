import { formatValue, typeOf, type Values } from '../data/element.ts';
import type { Verdict } from './model.ts';

const MOST_LISTED = 256;

/** Compares a result with the CPU's. By default values must be the same, with NaN equal to NaN. */
export function compareResults(
  result: Values,
  expected: Values,
  agrees = (i: number): boolean => result[i] === expected[i] || Object.is(result[i], expected[i]),
): Verdict {
  const wrong: number[] = [];
  for (let i = 0; i < result.length && wrong.length < MOST_LISTED; i++) {
    if (i >= expected.length || !agrees(i)) wrong.push(i);
  }
  const show = (values: Values): string => formatValue(values[wrong[0]], typeOf(values));
  const notes: string[] = [];
  if (result.length !== expected.length) {
    notes.push(`The result has ${result.length} values, where the CPU has ${expected.length}.`);
  } else if (wrong.length > 0) {
    notes.push(`Result ${wrong[0]} is ${show(result)}, where the CPU has ${show(expected)}.`);
  }
  const ok = notes.length === 0;
  return { ok, label: ok ? 'matches the CPU' : 'differs from the CPU', notes, wrong };
}

export function failure(label: string, note: string, wrong: number[] = []): Verdict {
  return { ok: false, label, notes: [note], wrong };
}
