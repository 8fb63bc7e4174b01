import type { CellArray, Version } from '../../trace/cells.ts';
import { type Cut, cutAtBarriers } from '../../trace/cuts.ts';
import { ABSENT } from '../../trace/events.ts';
import type { Step, Timeline } from '../../trace/timeline.ts';

/** Two cells that one thread read together, as they were before it did. */
export interface Comparator {
  thread: number;
  left: Version;
  right: Version;
  swapped: boolean;
}

/** Ends a step at every barrier. A round in which nothing swaps writes nothing, and is still a round. */
export const cutAtRounds: Cut = (log, shape) =>
  cutAtBarriers(log, {
    ...shape,
    sites: shape.sites.map((site) => (site.kind === 'read' ? { ...site, kind: 'write' } : site)),
  });

// The picture, the sentence and the counts all ask, and again at each step.
const known = new WeakMap<CellArray, Comparator[][]>();

/** The comparators of one step: each thread's reads of `wires`, two cells at a time. */
export function comparatorsOf(timeline: Timeline, wires: CellArray, step: Step): Comparator[] {
  if (!known.has(wires)) known.set(wires, []);
  return (known.get(wires)![step.index] ??= findComparators(timeline, wires, step));
}

function findComparators(timeline: Timeline, wires: CellArray, step: Step): Comparator[] {
  const { record } = step;
  if (record?.kind !== 'dispatch') return [];
  const { offsets, threads } = record.events;
  const comparators: Comparator[] = [];
  let cells: number[] = [];
  let thread = -1;
  for (const position of step.events) {
    if (offsets[position] === ABSENT) continue;
    if (threads[position] !== thread) [thread, cells] = [threads[position], []];
    for (const { array, index } of timeline.cellsOf(record, position).saw) {
      if (array !== wires || cells.includes(index) || cells.push(index) % 2 === 1) continue;
      const other = cells[cells.length - 2];
      const left = wires.at(Math.min(other, index), step.index - 1);
      const right = wires.at(Math.max(other, index), step.index - 1);
      comparators.push({ thread, left, right, swapped: wires.at(left.index, step.index).item !== left.item });
    }
  }
  return comparators;
}

/** `gap 4`, if all of a round's comparators span the same distance. */
export function gapLabel(comparators: Comparator[]): string | undefined {
  const gapOf = ({ left, right }: Comparator): number => right.index - left.index;
  const gap = comparators.length > 0 && gapOf(comparators[0]);
  return gap && comparators.every((each) => gapOf(each) === gap) ? `gap ${gap}` : undefined;
}
