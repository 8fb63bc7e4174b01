import { count } from '../../data/element.ts';
import { tally } from '../../trace/counts.ts';
import type { Timeline } from '../../trace/timeline.ts';
import type { Site } from '../../trace/trace.ts';
import type { Count } from '../topic.ts';

/** What any kernel costs. It counts memory accesses, since a user's arithmetic can be written in any way. */
export interface Cost {
  work: number;
  /** In each step, the accesses of the busiest thread. */
  depth: number;
  /** Those that one thread waits at. */
  barriers: number;
}

const NUMBERS_IN_AN_ACCESS = 4;

/** A vector or a small struct is one access. A whole array that is read at once counts number by number. */
function accessesAt({ variable, fields }: Site): number {
  if (variable === undefined) return 0;
  return fields.length > NUMBERS_IN_AN_ACCESS ? fields.length : 1;
}

export function costOf(timeline: Timeline): Cost {
  const { work, depth } = tally(timeline, accessesAt);
  const barriers = tally(timeline, ({ kind }) => kind === 'barrier').depth;
  return { work: work.at(-1)!, depth: depth.at(-1)!, barriers: barriers.at(-1)! };
}

/** @param rival What the figures stand beside, such as the original kernel. */
export function costCounts(cost: Cost, rival?: { name: string; cost: Cost }): Count[] {
  return (['work', 'depth', 'barriers'] as const).map((measure) => ({
    value: cost[measure],
    label: rival ? `${measure} (${rival.name}: ${count(rival.cost[measure])})` : measure,
  }));
}
