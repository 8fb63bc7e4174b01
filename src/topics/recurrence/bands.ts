import type { Values } from '../../data/element.ts';

/** The lowest and highest finite x of all series, over a stretch of time that ends at `t`. */
export interface Band {
  t: number;
  low: number;
  high: number;
}

export function bandsOf(result: Values, steps: number, most: number): Band[] {
  const stretch = Math.ceil(steps / most);
  const bands = Array.from({ length: Math.ceil(steps / stretch) }, (_, i) => ({
    t: Math.min(steps, (i + 1) * stretch),
    low: Infinity,
    high: -Infinity,
  }));
  for (let at = 0; at < result.length;) {
    const start = at;
    for (const band of bands) {
      for (; at < start + band.t; at++) {
        if (result[at] < band.low && result[at] > -Infinity) band.low = result[at];
        if (result[at] > band.high && result[at] < Infinity) band.high = result[at];
      }
    }
  }
  return bands;
}

/** The series that comes closest to `value` after `time` + 1 steps. */
export function seriesNearest(result: Values, steps: number, time: number, value: number): number {
  let nearest = time;
  for (let at = time; at < result.length; at += steps) {
    const isNearer = Math.abs(result[at] - value) < Math.abs(result[nearest] - value);
    if (isNearer || Number.isNaN(result[nearest])) nearest = at;
  }
  return Math.floor(nearest / steps);
}
