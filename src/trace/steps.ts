import type { KernelShape, Site, ThreadLog, TraceEvent } from './trace.ts';

/** Cuts one dispatch into steps: lists of positions in its log, which together hold every event once. */
export type Cut = (log: ThreadLog, shape: KernelShape) => number[][];

/** Whether an event changes something that the picture shows. */
export function hasEffect(event: TraceEvent, site: Site): boolean {
  if (site.kind === 'atomic') return event.atomic?.wrote === true;
  return site.kind === 'write' || (site.kind === 'define' && site.shown === true);
}

/** A step ends at a barrier, at each turn of a marked loop, and at the end of the dispatch. */
export const cutAtBarriers: Cut = (log, shape) => {
  const intervals = new Map<string, { time: number[]; events: number[] }>();
  let clock = new ThreadClock();
  let events: number[] | undefined;

  log.events.forEach((event, position) => {
    if (position > 0 && event.thread !== log.events[position - 1].thread) {
      clock = new ThreadClock();
      events = undefined;
    }
    if (!events) {
      const key = clock.time.join();
      if (!intervals.has(key)) intervals.set(key, { time: [...clock.time], events: [] });
      events = intervals.get(key)!.events;
    }
    events.push(position);
    if (clock.advance(shape.sites[event.site])) events = undefined;
  });

  const ordered = [...intervals.values()].sort((a, b) => compareTimes(a.time, b.time));
  return joinIdle(
    ordered.map((interval) => interval.events),
    (position) => hasEffect(log.events[position], shape.sites[log.events[position].site]),
  );
};

/**
 * A thread's place as [barriers passed, loops finished, turn of the outer marked loop, …].
 * Threads with equal times share a step, so they meet again after a loop of unequal length.
 */
class ThreadClock {
  time = [0, 0];
  private loops: string[] = [];

  advance({ kind, name }: Site): boolean {
    if (kind === 'barrier') {
      this.time = this.time.map((count, place) => (place === 0 ? count + 1 : 0));
      return true;
    }
    if (kind !== 'turn' && kind !== 'loop-end') return false;

    const inside = this.loops.at(-1) === name;
    if (kind === 'turn' && !inside) {
      this.loops.push(name);
      this.time.push(0);
    } else if (kind === 'loop-end' && inside) {
      this.loops.pop();
      this.time.pop();
    }
    this.time[this.time.length - 1]++;
    return true;
  }
}

function compareTimes(a: number[], b: number[]): number {
  const place = a.findIndex((count, i) => count !== b[i]);
  return place < 0 || place >= b.length ? a.length - b.length : a[place] - b[place];
}

/** An interval that changes nothing joins the next, so a Hillis–Steele round is one step. */
function joinIdle(intervals: number[][], isEffect: (position: number) => boolean): number[][] {
  const steps: number[][] = [];
  let waiting: number[][] = [];
  for (const interval of intervals) {
    waiting.push(interval);
    if (!interval.some(isEffect)) continue;
    steps.push(joined(waiting));
    waiting = [];
  }
  steps.push(joined([steps.pop() ?? [], ...waiting]));
  return steps;
}

/** Each interval is in the order of the log already. */
function joined(intervals: number[][]): number[] {
  return intervals.length === 1 ? intervals[0] : intervals.flat().sort((a, b) => a - b);
}
