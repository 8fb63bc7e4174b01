import type { Job } from './job.ts';
import { chain } from './jobs/chain.ts';
import { compact } from './jobs/compact.ts';
import { spanningForest } from './jobs/forest.ts';
import { prune } from './jobs/prune.ts';
import { recurrence } from './jobs/recurrence.ts';
import { reduce, scan } from './jobs/scan.ts';
import { sortKeys, sortPairs, sortRecords } from './jobs/sort.ts';

/** All that can be swept, by the id that links and downloads use. A new primitive is one more entry. */
export const JOBS = {
  'sort-pairs': sortPairs,
  'sort-keys': sortKeys,
  'sort-records': sortRecords,
  scan,
  reduce,
  compact,
  prune,
  recurrence,
  'spanning-forest': spanningForest,
  chain,
} satisfies Record<string, Job>;

export type JobId = keyof typeof JOBS;
