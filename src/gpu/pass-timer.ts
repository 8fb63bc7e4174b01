import { collectStamps, MAX_STAMPS, spanMs } from './stamps.ts';
import { warmUp, type GpuWork } from './timer.ts';

export interface PassTime {
  /** The label of the pass. Passes with one label are added up. */
  name: string;
  passes: number;
  ms: number;
}

const TOTAL_MS = 20;

/** An encoder whose compute passes each get the next pair of stamps, and leave their label in `names`. */
function stampingEncoder(device: GPUDevice, querySet: GPUQuerySet, names: string[]): GPUCommandEncoder {
  const encoder = device.createCommandEncoder();
  const begin = encoder.beginComputePass.bind(encoder);
  encoder.beginComputePass = (descriptor = {}) => {
    const first = 2 * (names.push(descriptor.label ?? '') - 1);
    const timestampWrites = { querySet, beginningOfPassWriteIndex: first, endOfPassWriteIndex: first + 1 };
    return begin({ ...descriptor, timestampWrites });
  };
  return encoder;
}

/**
 * Where the time of some work goes, by compute pass, in order of first use. Stamps between passes
 * cost a little, so the sum can exceed `timeGpu`. Gives nothing on a device without timestamps.
 */
export async function timePasses(
  device: GPUDevice,
  work: Pick<GpuWork, 'record'>,
): Promise<PassTime[] | undefined> {
  if (!device.features.has('timestamp-query')) return undefined;
  const repeatMs = await warmUp(device, work);
  const names: string[] = [];
  let repeats = 0;
  const stamps = await collectStamps(device, MAX_STAMPS, (querySet) => {
    const encoder = stampingEncoder(device, querySet, names);
    const hasRoom = () => 2 * (names.length / repeats) * (repeats + 1) <= MAX_STAMPS;
    do work.record(encoder);
    while (++repeats * repeatMs < TOTAL_MS && repeats < MAX_STAMPS && hasRoom());
    device.queue.submit([encoder.finish()]);
  });
  // A mean, not a median: rounded stamps give a short pass now 0, now a whole tick.
  return [...new Set(names)].map((name) => {
    const spans = names.flatMap((other, pair) => (other === name ? [Math.max(0, spanMs(stamps, pair))] : []));
    return { name, passes: spans.length / repeats, ms: spans.reduce((sum, ms) => sum + ms) / repeats };
  });
}
