import type { Values } from './values.ts';

export interface PruneOptions {
  threshold: number;
  cap: number;
}

/** Zeroes the first `cap` values below `threshold`. `attempts` counts all values below it. */
export function prune<T extends Values>(
  values: T,
  { threshold, cap }: PruneOptions,
): { values: T; attempts: number } {
  const pruned = values.slice() as T;
  let attempts = 0;
  for (let index = 0; index < values.length; index++) {
    if (values[index] < threshold && attempts++ < cap) pruned[index] = 0;
  }
  return { values: pruned, attempts };
}
