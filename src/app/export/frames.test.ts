import { expect, test } from 'vitest';
import { planFrames } from './frames.ts';

test.each([0, 1, 11, 99, 100, 3000])(
  'a run of %i steps goes from first to last within its frames',
  (last) => {
    const positions = planFrames(last, 100).map(({ position }) => position);
    expect([positions[0], positions.at(-1)]).toEqual([0, last]);
    expect(positions).toEqual([...new Set(positions)].sort((a, b) => a - b));
    expect(positions.length).toBeLessThanOrEqual(100);
    expect(positions.filter(Number.isInteger)).toHaveLength(Math.min(last + 1, 100));
  },
);
