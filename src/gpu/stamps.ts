import { readBack } from './buffers.ts';
import { checked } from './errors.ts';

/** The most that one query set holds. */
export const MAX_STAMPS = 4096;

/** Gives `work` a set of timestamps to write and submit, and returns them in nanoseconds. */
export async function collectStamps(
  device: GPUDevice,
  count: number,
  work: (querySet: GPUQuerySet) => void,
): Promise<BigInt64Array> {
  const querySet = device.createQuerySet({ type: 'timestamp', count });
  const usage = GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC;
  const resolved = device.createBuffer({ label: 'timestamps', size: count * 8, usage });
  try {
    await checked(device, () => {
      work(querySet);
      const encoder = device.createCommandEncoder();
      encoder.resolveQuerySet(querySet, 0, count, resolved, 0);
      device.queue.submit([encoder.finish()]);
    });
    return new BigInt64Array(await readBack(device, resolved));
  } finally {
    querySet.destroy();
    resolved.destroy();
  }
}

/** Milliseconds from stamp `2 * pair` to the one after it. */
export function spanMs(stamps: BigInt64Array, pair: number): number {
  return Number(stamps[2 * pair + 1] - stamps[2 * pair]) / 1e6;
}
