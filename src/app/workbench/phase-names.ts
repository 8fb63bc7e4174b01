import { pairs, sort } from 'd3-array';

export interface PhaseName {
  phase: string;
  /** The phase's first step. */
  index: number;
}

const LETTER_WIDTH = 6.4;
const GAP = 6;

/**
 * The phases whose names fit over steps that are `pitch` pixels wide. Longer phases go first, or the name of a
 * short one would run on over its neighbour and seem to be that one's.
 */
export function phaseNames(phases: string[], pitch: number): PhaseName[] {
  const starts = [...phases.keys()].filter((index) => phases[index] !== phases[index - 1]);
  // Step 0 is only the input, so it goes last.
  const byLength = sort(pairs([...starts, phases.length]), ([start, next]) => (start ? start - next : 0));
  const endOf = (index: number): number => index * pitch + phases[index].length * LETTER_WIDTH;
  const named: number[] = [];
  for (const [index] of byLength) {
    const isClear = (other: number): boolean =>
      endOf(Math.min(index, other)) + GAP <= Math.max(index, other) * pitch;
    if (endOf(index) <= phases.length * pitch && named.every(isClear)) named.push(index);
  }
  return sort(named).map((index) => ({ phase: phases[index], index }));
}
