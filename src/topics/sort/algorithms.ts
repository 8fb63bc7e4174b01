import bitonic from '../../../shaders/teaching/sort/bitonic.wgsl?raw';
import type { SortAlgorithm } from './items.ts';
import { networkAlgorithm } from './network-algorithm.tsx';

export const algorithms: SortAlgorithm[] = [
  networkAlgorithm({
    id: 'bitonic',
    title: 'Bitonic',
    source: bitonic,
    idea: 'A bitonic network merges sorted runs of 1, 2, 4 and so on.',
    reasons: {
      Mirror:
        'Two sorted runs meet from their outer ends inwards, which leaves every early key in the left one.',
      Halve:
        'Each part rises and falls at most once, so comparing its halves splits it into early keys and late ones.',
    },
  }),
];
