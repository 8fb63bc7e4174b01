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
 * Where the time of some work goes: each compute pass, in order. Stamps between passes cost a little,
 * so the sum can exceed `timeGpu`. Gives nothing on a device without timestamps.
 */
export async function timeEachPass(
  device: GPUDevice,
  work: Pick<GpuWork, 'record'>,
): Promise<Pick<PassTime, 'name' | 'ms'>[] | undefined> {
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
  const passes = names.slice(0, names.length / repeats).map((name) => ({ name, ms: 0 }));
  names.forEach(
    (_, pair) => (passes[pair % passes.length].ms += Math.max(0, spanMs(stamps, pair)) / repeats),
  );
  return passes;
}

/** The same, added up by label, in order of first use. */
export async function timePasses(
  device: GPUDevice,
  work: Pick<GpuWork, 'record'>,
): Promise<PassTime[] | undefined> {
  const each = await timeEachPass(device, work);
  if (!each) return undefined;
  return [...new Set(each.map((pass) => pass.name))].map((name) => {
    const own = each.filter((pass) => pass.name === name);
    return { name, passes: own.length, ms: own.reduce((sum, pass) => sum + pass.ms, 0) };
  });
}
