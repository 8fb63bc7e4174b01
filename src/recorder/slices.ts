// The layout of the log buffer, which shaders/recorder/log.wgsl fills.
import { LIMITS } from '../wgsl/limits.ts';

const HEADER = 2;
const SPARE = 1;
const NO_LOOP = 0xffffffff;

/** Enough for most kernels at the first try, and still quick to read back. */
const FIRST_TOTAL = 2 ** 18;

export interface Slices {
  /** Where each thread's slice starts, then where the last one ends. */
  starts: Uint32Array;
  words: number;
}

export function layOutSlices(capacities: number[]): Slices {
  const starts = new Uint32Array(capacities.length + 1);
  starts[0] = starts.length;
  capacities.forEach((capacity, thread) => (starts[thread + 1] = starts[thread] + HEADER + capacity + SPARE));
  return { starts, words: starts[capacities.length] };
}

/** Room for each thread: what it needed before, and for one that has a fair share to spare, as much as any. */
export function capacitiesFor(threads: number, needed: number[] = [], slack = 1.25): number[] {
  const most = needed.reduce((a, b) => Math.max(a, b), 0);
  const even = Math.min(Math.max(FIRST_TOTAL / threads, most * slack), LIMITS.logWords / threads);
  return Array.from({ length: threads }, (_, thread) =>
    Math.ceil(Math.max(even, (needed[thread] ?? 0) * slack)),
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
