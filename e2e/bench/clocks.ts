import { createStorage, upload } from '../../src/gpu/buffers.ts';
import { timeGpu } from '../../src/gpu/timer.ts';
import type { Gpu, View } from '../../src/primitives/index.ts';
import { randomWords } from './kit.ts';

const KEYS = 2 ** 23;
const TOLERANCE = 1.05;
const MOST_WAITS = 30;
const MOST_TRIES = 3;

/**
 * After a long pause for the CPU, the timer's warm-up does not always bring the clocks all the way
 * up. A fixed sort shows when it has: it then runs as fast as it ever did.
 */
export async function watchClocks(gpu: Gpu) {
  const viewOf = (buffer: GPUBuffer): View => ({ buffer, type: 'u32', length: KEYS });
  const keys = viewOf(upload(gpu.device, randomWords(KEYS)));
  const sortedKeys = viewOf(createStorage(gpu.device, KEYS * 4));
  const record = (encoder: GPUCommandEncoder) => gpu.encode.sort(encoder, { keys, sortedKeys });
  let best = Infinity;

  async function areUp(samples: number): Promise<boolean> {
    const { ms } = await timeGpu(gpu.device, { record }, { samples });
    best = Math.min(best, ms);
    return ms <= TOLERANCE * best;
  }

  await areUp(500);
  return async function atFullSpeed<T>(measure: () => Promise<T>): Promise<T & { slowClocks?: true }> {
    for (let tries = 1; ; tries++) {
      let wereUp = await areUp(3);
      for (let waits = 0; !wereUp && waits < MOST_WAITS; waits++) wereUp = await areUp(100);
      const timing = await measure();
      if (wereUp && (await areUp(3))) return { ...timing };
      if (tries === MOST_TRIES) return { ...timing, slowClocks: true };
    }
  };
}
