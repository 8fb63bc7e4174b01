import type { TypeChoice } from '../options.ts';

export type QueueOptions = {
  keysPerThread: number;
  capacity: number;
  /** What each thread does after its pushes, such as `pop, update 9 to 2`. */
  operations: string;
  threads: number;
  tries: number;
  endless: boolean;
  batch: number;
  visits: number;
  delay: number;
  overlap: boolean;
  type: TypeChoice;
};

export function isForest(algorithm: string): boolean {
  return algorithm === 'boruvka' || algorithm.startsWith('kruskal');
}
