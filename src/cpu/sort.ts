import { gather, type Values } from './values.ts';

export interface SortOptions<P extends Values> {
  descending?: boolean;
  payload?: P;
}

/** Negative where `left` goes first. NaN goes last in both directions, and the two zeros tie. */
export function compareKeys(left: number, right: number, descending = false): number {
  if (left < right) return descending ? 1 : -1;
  if (left > right) return descending ? -1 : 1;
  return Number(Number.isNaN(left)) - Number(Number.isNaN(right));
}

/** A stable sort. `order[i]` is the input position of output `i`. */
export function sort<K extends Values, P extends Values>(
  keys: K,
  { descending = false, payload }: SortOptions<P> = {},
): { keys: K; order: Uint32Array; payload?: P } {
  const order = new Uint32Array(keys.length).map((_, index) => index);
  order.sort((left, right) => compareKeys(keys[left], keys[right], descending) || left - right);
  const sorted = { keys: gather(keys, order), order };
  if (!payload) return sorted;
  return { ...sorted, payload: gather(payload, order, payload.length / (keys.length || 1)) };
}
