import { group, range } from 'd3-array';
import type { CellArray, Version } from '../../trace/cells.ts';
import { type Cut, cutAtBarriers } from '../../trace/steps.ts';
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

/** The comparators of one step: each thread's reads of `wires`, two cells at a time. */
export function comparatorsOf(timeline: Timeline, wires: CellArray, step: Step): Comparator[] {
  const { record } = step;
  if (record?.kind !== 'dispatch') return [];
  return [...group(step.events, (position) => record.events[position].thread)].flatMap(([thread, events]) => {
    const seen = events.flatMap((position) => timeline.cellsOf(record, position).saw);
    const cells = [...new Set(seen.filter(({ array }) => array === wires).map(({ index }) => index))];
    return range(0, cells.length - 1, 2).map((i) => {
      const [left, right] = cells
        .slice(i, i + 2)
        .sort((a, b) => a - b)
        .map((index) => wires.at(index, step.index - 1));
      return { thread, left, right, swapped: wires.at(left.index, step.index).item !== left.item };
    });
  });
}

/** `gap 4`, if all of a round's comparators span the same distance. */
export function gapLabel(comparators: Comparator[]): string | undefined {
  const gaps = [...new Set(comparators.map(({ left, right }) => right.index - left.index))];
  return gaps.length === 1 ? `gap ${gaps[0]}` : undefined;
}
