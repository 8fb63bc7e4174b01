import { compact } from './works/compact.ts';
import { copy } from './works/copy.ts';
import { prune } from './works/prune.ts';
import { recurrence } from './works/recurrence.ts';
import { scan } from './works/scan.ts';
import { sortPairs } from './works/sort-pairs.ts';
import { sortRecords } from './works/sort-records.ts';
import { spanningForest } from './works/spanning-forest.ts';

export const WORKS = [copy, scan, compact, sortPairs, recurrence, prune, sortRecords, spanningForest];
