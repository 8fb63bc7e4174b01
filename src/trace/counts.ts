import type { Timeline } from './timeline.ts';
import type { Site } from './trace.ts';

/** Running totals, with one entry for each step. */
export interface Tally {
  /** How many there were in all threads. */
  work: number[];
  /** How many had to follow one another: in each step, those of the busiest thread. */
  depth: number[];
}

/** Counts the events whose site passes a test. */
export function tally(timeline: Timeline, counts: (site: Site) => boolean): Tally {
  const work: number[] = [];
  const depth: number[] = [];
  for (const step of timeline.steps) {
    const perThread = new Map<number, number>();
    const events = timeline.eventsOf(step).filter((event) => counts(timeline.siteOf(event)));
    for (const { thread } of events) perThread.set(thread, (perThread.get(thread) ?? 0) + 1);
    work.push((work.at(-1) ?? 0) + events.length);
    depth.push((depth.at(-1) ?? 0) + Math.max(0, ...perThread.values()));
  }
  return { work, depth };
}

export function tallyCalls(timeline: Timeline, functionName: string): Tally {
  return tally(timeline, ({ kind, name }) => kind === 'call' && name === functionName);
}
