// The layout of the log buffer, which shaders/recorder/log.wgsl fills.
import { LIMITS } from '../wgsl/limits.ts';

const HEADER = 2;
const SPARE = 1;
const NO_LOOP = 0xffffffff;

/** Words for a kernel that has not run yet. Enough for most at the first try, and still quick to read back. */
const FIRST_TOTAL = 2 ** 18;
/** Words that cost next to nothing. */
const LEAST_TOTAL = 2 ** 13;

export interface Slices {
  /** Where each thread's slice starts, then where the last one ends. */
  starts: Uint32Array;
  words: number;
}

/** @param bins Words behind the last slice. */
export function layOutSlices(capacities: number[], bins: number): Slices {
  const starts = new Uint32Array(capacities.length + 1);
  starts[0] = starts.length;
  capacities.forEach((capacity, thread) => (starts[thread + 1] = starts[thread] + HEADER + capacity + SPARE));
  return { starts, words: starts[capacities.length] + bins };
}

/**
 * Room for each thread: what it needed before, and for one that has a fair share to spare, as much as any.
 * @param dispatches How many are read back together.
 */
export function capacitiesFor(
  threads: number,
  needed: number[] | undefined,
  slack: number,
  dispatches: number,
): number[] {
  const most = needed?.reduce((a, b) => Math.max(a, b), 0) ?? 0;
  const share = (total: number): number => total / dispatches / threads;
  const least = share(needed ? LEAST_TOTAL : FIRST_TOTAL);
  const even = Math.min(Math.max(least, most * slack), share(LIMITS.logWords));
  return Array.from({ length: threads }, (_, thread) =>
    Math.ceil(Math.max(even, (needed?.[thread] ?? 0) * slack)),
  );
}

export interface FilledLog {
  /** How many words each thread logged, or would have. */
  needed: number[];
  /** Absent if any thread ran out of room. */
  logs?: Uint32Array[];
  stuckLoop?: number;
}

export function readSlices({ starts }: Slices, log: Uint32Array): FilledLog {
  const threads = Array.from(starts.subarray(0, -1));
  const needed = threads.map((start) => log[start]);
  const stuck = threads.reduce((first, start) => Math.min(first, log[start + 1]), NO_LOOP);
  const fits = threads.every(
    (start, thread) => start + HEADER + needed[thread] + SPARE <= starts[thread + 1],
  );
  return {
    needed,
    logs: fits
      ? threads.map((start, thread) => log.subarray(start + HEADER, start + HEADER + needed[thread]))
      : undefined,
    stuckLoop: stuck === NO_LOOP ? undefined : stuck,
  };
}
