/** The same limits hold for both executors, so that a kernel never runs on only one of them. */
export const LIMITS = {
  sourceBytes: 64 * 1024,
  /** Simple statements of one entry point, with each function counted once for each call. */
  statements: 6000,
  nesting: 300,
  /** Numbers in one value that is handled whole. */
  valueScalars: 1024,
  threads: 16_384,
  events: 1_000_000,
  logWords: 2 ** 22,
  /** Turns of one loop, for one thread and for all threads together. Mesa's lavapipe ends a loop at 65,535. */
  threadTurns: 60_000,
  dispatchTurns: 2 ** 22,
  /** Words of private and function arrays, for one thread. */
  threadWords: 2048,
  // What every WebGPU device offers, less the one storage buffer that the log takes.
  workgroupThreads: 256,
  workgroupDepth: 64,
  workgroupBytes: 16_384,
  storageBuffers: 7,
};

/** How often one thread may turn one loop, counted over all the times that it enters it. */
export function turnBudget(threads: number): number {
  return Math.min(LIMITS.threadTurns, Math.floor(LIMITS.dispatchTurns / threads));
}

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}
