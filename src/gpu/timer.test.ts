import { afterEach, expect, test, vi } from 'vitest';
import { timeWall } from './timer.ts';

afterEach(() => vi.restoreAllMocks());

test('a stall while the batch is sized does not leave a coarse clock reading zero', async () => {
  let [now, runs] = [0, 0];
  vi.spyOn(performance, 'now').mockImplementation(() => Math.floor(now));
  const { ms, low } = await timeWall(() => (now += ++runs === 2 ? 30 : 0.001));
  expect(ms).toBeCloseTo(0.001, 4);
  expect(low).toBeGreaterThan(0);
});
