import type { Timeline } from '../../trace/timeline.ts';
import type { Count } from '../topic.ts';
import { costCounts, costOf } from './cost.ts';
import { narratePlainly } from './narration.ts';

/** The words and figures of an algorithm that has none of its own. */
export const plainly = {
  narrate: narratePlainly,
  counts: (_: unknown, { timeline }: { timeline: Timeline }): Count[] => costCounts(costOf(timeline)),
};
