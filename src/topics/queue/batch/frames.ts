import type { Values } from '../../../data/element.ts';
import type { Version } from '../../../trace/cells.ts';
import type { HostRecord } from '../../../trace/trace.ts';
import { cached } from '../../cached.ts';
import { valuesLike } from '../../programs.ts';
import type { KeysScene } from '../keys.ts';
import { strayOf } from './batches.ts';
import type { Popped } from './program.ts';

export interface BatchFrame extends Popped {
  /** From 1. */
  round: number;
  hasRun: boolean;
  /** How many visits are over. */
  handled: number;
  /** The batch's items that want another visit, as the kernel wrote them. */
  returned: { id: number; version: Version }[];
}

/** Steps alternate: the CPU pops a batch, and the GPU runs it. Step 0 stands before the first pop. */
export function frameAt({ timeline }: KeysScene, step: number): BatchFrame {
  const round = Math.ceil(step / 2);
  const popped = (timeline.steps[Math.max(1, 2 * round - 1)].record as HostRecord).detail as Popped;
  const { items, front, waiting, handledBefore } = popped;
  if (step === 0) {
    const queue = { front: [...items, ...front], waiting: waiting + items.length };
    return { ...popped, ...queue, items: [], round, hasRun: false, handled: 0, returned: [] };
  }
  const hasRun = step === 2 * round;
  const written = hasRun
    ? items.map(({ id }, slot) => ({ id, version: timeline.array('returned').at(slot, step) }))
    : [];
  return {
    ...popped,
    round,
    hasRun,
    handled: handledBefore + written.length,
    returned: written.filter(({ version }) => version.values[1] > 0),
  };
}

/** The keys in the order that they were handled, the exact order, and how far each strayed from it. */
export const ordersOf = cached(
  ({ timeline, data }: KeysScene): { keys: Values; exact: Values; stray: Int32Array } => {
    const keys = valuesLike(timeline.trace.after.handled, data.values);
    return { keys, exact: keys.toSorted(), stray: strayOf(keys) };
  },
);
