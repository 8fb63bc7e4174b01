import { type Preset, type Source, typed } from '../topic.ts';
import type { QueueOptions } from './options.ts';

const graph = (name: string): { graph: Source } => ({ graph: { kind: 'sample', name } });

export const presets: Preset<QueueOptions>[] = [
  { title: 'Borůvka, round by round', algorithm: 'boruvka', inputs: graph('geometric,14,3') },
  {
    title: 'Kruskal from the batch queue',
    algorithm: 'kruskal-batches',
    options: { batch: 6 },
    inputs: graph('geometric,14,3'),
  },
  { title: 'Kruskal after one sort', algorithm: 'kruskal-sorted', inputs: graph('grid,9,2') },
  {
    title: 'Ties, a loop and two islands',
    algorithm: 'boruvka',
    inputs: { graph: typed('A B 2, B C 2, C A 2, C D 5, C D -1, D D 1, D E 4, B E 7, F G 3, G H 6, H F 3') },
  },
  { title: 'A tree over 5,000 vertices', algorithm: 'boruvka', inputs: graph('geometric,5000,1') },
];
