import { range } from 'd3-array';

/** Where the digits stand that differ among some ranks, lowest first. Sorting by another would move nothing. */
export function shiftsToSort(ranks: Uint32Array, digitBits: number): number[] {
  const differing = ranks.reduce((bits, rank) => bits | (rank ^ ranks[0]), 0);
  const shifts = range(0, 32, digitBits).filter((shift) => (differing >>> shift) % 2 ** digitBits !== 0);
  return shifts.length > 0 ? shifts : [0];
}
