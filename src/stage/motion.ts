import { easeCubicInOut } from 'd3-ease';

/** Where a fractional position stands inside its step: read, then travel, then write. */
export interface Moment {
  /** The step under way, or just done. */
  step: number;
  /** From 0 to 1: how far values have come along their arrows. */
  travel: number;
  /** From 0 to 1: how far the written cells have appeared. */
  written: number;
}

const TRAVEL_STARTS = 0.18;
const TRAVEL_ENDS = 0.78;

export function momentAt(position: number): Moment {
  const step = Math.ceil(position);
  const progress = 1 - (step - position);
  const share = (from: number, to: number): number =>
    Math.min(1, Math.max(0, (progress - from) / (to - from)));
  return {
    step,
    travel: easeCubicInOut(share(TRAVEL_STARTS, TRAVEL_ENDS)),
    written: share(TRAVEL_ENDS - 0.05, TRAVEL_ENDS + 0.1),
  };
}
