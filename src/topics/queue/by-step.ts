import { cached } from '../cached.ts';

/** The step on screen, its neighbours, and the last, which layouts ask for. */
const MOST_KEPT = 6;

/** Works a step out once for the picture, the sentence and the counts, and keeps only the latest few. */
export function cachedByStep<Key extends object, Value>(
  compute: (key: Key, step: number) => Value,
): (key: Key, step: number) => Value {
  const knownOf = cached<Key, Map<number, Value>>(() => new Map());
  return (key, step) => {
    const known = knownOf(key);
    const value = known.get(step) ?? compute(key, step);
    known.delete(step);
    known.set(step, value);
    if (known.size > MOST_KEPT) known.delete(known.keys().next().value!);
    return value;
  };
}
