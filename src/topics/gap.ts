import type { Step, Timeline } from '../trace/timeline.ts';

const PHASES_WITHOUT_GAP = ['Input', 'Load', 'Clear', 'Store', 'Collect', 'Publish', 'Add back'];

/** How far a round of a scan reaches. In other phases, `gap` is only what the last round left in it. */
export function gapOf(step: Step, { timeline }: { timeline: Timeline }): number | undefined {
  if (PHASES_WITHOUT_GAP.includes(step.phase) || step.writes.length === 0) return undefined;
  return timeline.localAt(step.writes[0], 'gap');
}
