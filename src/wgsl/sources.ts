import type { Expression } from './form.ts';

/** The events that a value rests on, as positions in the log. These lists are shared, and never changed. */
export interface Sources {
  value: number[];
  address: number[];
  condition: number[];
  copies?: number;
}

export const NONE: number[] = [];
export const NO_SOURCES: Sources = { value: NONE, address: NONE, condition: NONE, copies: undefined };

export function union(a: number[], b: number[]): number[] {
  if (a.length === 0 || a === b) return b;
  return b.length === 0 ? a : a.concat(b.filter((event) => !a.includes(event)));
}

export function fromEvent(event: number): Sources {
  return { value: [event], address: NONE, condition: NONE, copies: event };
}

export function merge(a: Sources, b: Sources, copies?: number): Sources {
  return {
    value: union(a.value, b.value),
    address: union(a.address, b.address),
    condition: union(a.condition, b.condition),
    copies,
  };
}

/** Adds the sources of an index, which say where a value is and not what it is. */
export function withIndex(sources: Sources, index: Sources): Sources {
  if (index === NO_SOURCES) return sources;
  return {
    value: sources.value,
    address: union(sources.address, union(index.value, index.address)),
    condition: union(sources.condition, index.condition),
    copies: sources.copies,
  };
}

export function sourcesOf(expression: Expression, locals: Sources[]): Sources {
  if (expression.kind === 'local') return locals[expression.id];
  if (expression.kind !== 'operation') return NO_SOURCES;
  const { args, form, copies } = expression;
  const first = sourcesOf(args[0], locals);
  if (form === 'index') return withIndex(first, sourcesOf(args[1], locals));
  if (args.length === 1) return copies ? first : merge(first, NO_SOURCES);
  let all = first;
  for (let index = 1; index < args.length; index++) {
    all = merge(all, sourcesOf(args[index], locals), copies ? first.copies : undefined);
  }
  return all;
}
