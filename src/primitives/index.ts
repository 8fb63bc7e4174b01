import { requestDevice } from '../gpu/device.ts';
import { Context } from './context.ts';
import { assembleGpu, type Gpu } from './gpu.ts';

export { NoGpuError, type NoGpuReason } from '../gpu/device.ts';
export type { CompactOptions, CompactViews, Survivors } from './compact.ts';
export type { CopyViews } from './copy.ts';
export type { Forest, Graph } from './forest.ts';
export type { Encode, Gpu } from './gpu.ts';
export type { Keep } from './predicate.ts';
export type { Pruned, PruneOptions, PruneViews } from './prune.ts';
export type { Recurrence, RecurrenceViews } from './recurrence.ts';
export type { Op, ReduceViews, ScanOptions, ScanViews } from './scan.ts';
export type { Sorted, SortOptions, SortViews } from './sort.ts';
export type { GpuCount, Values, ValueType, View, Word } from './views.ts';

export interface GpuOptions {
  /** A device to share. Without one, the library asks for its own. */
  device?: GPUDevice;
  /** `false` forces the portable kernels. */
  subgroups?: boolean;
}

/**
 * @example
 * const gpu = await createGpu();
 * const sums = await gpu.scan(Uint32Array.of(3, 1, 7)); // 3 4 11
 */
export async function createGpu({ device: given, subgroups = true }: GpuOptions = {}): Promise<Gpu> {
  const device = given ?? (await requestDevice());
  return assembleGpu(new Context(device, subgroups && device.features.has('subgroups')), !given);
}
