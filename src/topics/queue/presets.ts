import { type Preset, type Source, typed } from '../topic.ts';
import type { QueueOptions } from './options.ts';

const graph = (name: string): { graph: Source } => ({ graph: { kind: 'sample', name } });
const keys = (text: string): { values: Source } => ({ values: typed(text) });

const FOURTEEN = keys('42 17 58 8 23 31 5 64 12 37 50 3 29 45');
const EIGHT = keys('42 17 58 8 23 31 5 12');

export const lockByHand: Preset<QueueOptions> = {
  title: 'A global lock: you pick the order',
  algorithm: 'global-lock',
  inputs: keys('42 17 58 8'),
  extras: { schedule: 'picks' },
};

export const presets: Preset<QueueOptions>[] = [
  // The first preset also gives each role its first input.
  {
    title: 'A heap per thread',
    algorithm: 'thread-heap',
    inputs: { ...FOURTEEN, ...graph('geometric,14,3') },
  },
  {
    title: 'Update a key',
    algorithm: 'thread-heap',
    options: { operations: 'update 58 to 2, pop, update 5 to 60' },
    inputs: keys('42 17 58 8 23 31 5'),
  },
  {
    title: 'A heap that is full',
    algorithm: 'thread-heap',
    options: { keysPerThread: 9 },
    inputs: keys('42 17 58 8 23 31 50 3 12'),
  },
  { title: 'A heap per workgroup', algorithm: 'workgroup-heap', inputs: EIGHT },
  {
    title: 'A global lock: one at a time',
    algorithm: 'global-lock',
    inputs: EIGHT,
    extras: { schedule: 'round-robin' },
  },
  {
    title: 'A global lock: the lockstep hang',
    algorithm: 'global-lock',
    inputs: EIGHT,
    extras: { schedule: 'lockstep' },
  },
  {
    title: 'A global lock: bounded tries',
    algorithm: 'global-lock',
    options: { endless: false },
    inputs: EIGHT,
  },
  { title: 'Batches of 4 from the CPU', algorithm: 'batch-queue', inputs: FOURTEEN },
  {
    title: 'One at a time is exact',
    algorithm: 'batch-queue',
    options: { batch: 1, overlap: false },
    inputs: EIGHT,
  },
  {
    title: 'Batches of 200, from 1,000 items',
    algorithm: 'batch-queue',
    options: { batch: 200, visits: 3, delay: 5 },
    inputs: { values: { kind: 'generated', spec: { kind: 'random', length: 1000, type: 'u32', seed: 1 } } },
  },
  {
    title: 'Kruskal from the batch queue',
    algorithm: 'kruskal-batches',
    options: { batch: 6 },
    inputs: graph('geometric,14,3'),
  },
  { title: 'Kruskal after one sort', algorithm: 'kruskal-sorted', inputs: graph('grid,15,2') },
  { title: 'Borůvka, round by round', algorithm: 'boruvka', inputs: graph('geometric,28,3') },
  {
    title: 'Ties, a loop and two islands',
    algorithm: 'boruvka',
    inputs: { graph: typed('A B 2, B C 2, C A 2, C D 5, C D -1, D D 1, D E 4, B E 7, F G 3, G H 6, H F 3') },
  },
  { title: 'A tree over 5,000 vertices', algorithm: 'boruvka', inputs: graph('geometric,5000,1') },
];
