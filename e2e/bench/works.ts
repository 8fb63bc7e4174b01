import { compact } from './works/compact.ts';
import { copy } from './works/copy.ts';
import { prune } from './works/prune.ts';
import { scan } from './works/scan.ts';
import { sortPairs } from './works/sort-pairs.ts';
import { sortRecords } from './works/sort-records.ts';

export const WORKS = [copy, scan, compact, sortPairs, prune, sortRecords];
