import type { Values } from '../../../data/element.ts';
import { MinHeap } from '../min-heap.ts';
import type { QueueOptions } from '../options.ts';

export interface Item {
  /** Its position in the input. */
  id: number;
  key: number;
  visitsLeft: number;
}

export interface Batch {
  items: Item[];
  /** The items that were pushed back since the last batch. */
  repushed: Item[];
  /** The items that have come back from the last batch, but too late for this one. */
  late: Item[];
  queue: MinHeap<Item>;
}

export const byPriority = (a: Item, b: Item): number => a.key - b.key || a.id - b.id;

/** The CPU's side of the queue. Each batch is answered with the items that came back from it. */
export function* batchesOf(
  keys: Values,
  { batch, visits, overlap }: QueueOptions,
): Generator<Batch, void, Item[]> {
  const queue = new MinHeap<Item>(byPriority);
  keys.forEach((key, id) => queue.push({ id, key, visitsLeft: visits }));
  let [repushed, late]: Item[][] = [[], []];
  while (queue.size > 0) {
    const returned = yield { items: queue.popBatch(batch), repushed, late, queue };
    const unfinished = returned.filter(({ visitsLeft }) => visitsLeft > 0);
    // With nothing else to hand out, the CPU may as well wait for the batch.
    const waits = !overlap || queue.size + late.length === 0;
    [repushed, late] = waits ? [[...late, ...unfinished], []] : [late, unfinished];
    for (const item of repushed) queue.push(item);
  }
}

/** For each handled key, how many places early (below 0) or late it came, against an exact queue. */
export function strayOf(handled: Values): Int32Array {
  const exact = Uint32Array.from(handled.keys()).sort((a, b) => handled[a] - handled[b] || a - b);
  const stray = new Int32Array(handled.length);
  exact.forEach((place, rank) => (stray[place] = place - rank));
  return stray;
}

export function worstOf(stray: Int32Array): number {
  return stray.reduce((worst, places) => Math.max(worst, Math.abs(places)), 0);
}
