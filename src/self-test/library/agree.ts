// Each function runs one call on the GPU, and throws unless the CPU agrees with it.
import { compactWithPositions, type CompactOptions } from '../../cpu/compact.ts';
import { prune } from '../../cpu/prune.ts';
import { reduce, scan, type Op, type ScanOptions } from '../../cpu/scan.ts';
import { isStableOrder } from '../../cpu/sort.ts';
import { bitsOf, gather, type Values } from '../../cpu/values.ts';
import type { Gpu, PruneOptions, SortOptions } from '../../primitives/index.ts';
import { expectBits, expectNumbers, expectTrue } from './check.ts';

function describe(call: string, values: Values, options: object): string {
  const shown = JSON.stringify(options, (_, value) => (ArrayBuffer.isView(value) ? '…' : value));
  return `${call}(${values.constructor.name}(${values.length}), ${shown})`;
}

export async function agreeOnScan(gpu: Gpu, values: Values, options: ScanOptions = {}): Promise<void> {
  expectNumbers(describe('scan', values, options), await gpu.scan(values, options), scan(values, options));
}

export async function agreeOnReduce(gpu: Gpu, values: Values, options: { op?: Op } = {}): Promise<void> {
  const total = await gpu.reduce(values, options);
  expectNumbers(describe('reduce', values, options), [total], [reduce(values, options)]);
}

export async function agreeOnCompact(gpu: Gpu, values: Values, options: CompactOptions = {}): Promise<void> {
  const label = describe('compact', values, options);
  const expected = compactWithPositions(values, options);
  const [survivors, { positions }] = await Promise.all([
    gpu.compact(values, options),
    gpu.compactWithPositions(values, { ...options, count: expected.values.length }),
  ]);
  expectBits(label, survivors, expected.values);
  expectNumbers(`${label}.positions`, positions, expected.positions);
}

export async function agreeOnSort(gpu: Gpu, keys: Values, options: SortOptions<Values> = {}): Promise<void> {
  const label = describe('sort', keys, options);
  const sorted = await gpu.sort(keys, options);
  expectTrue(isStableOrder(keys, sorted.order, options.descending), `${label}: not the stable order.`);
  expectBits(`${label}.keys`, sorted.keys, gather(keys, sorted.order));
  if (!options.payload) return;
  const width = options.payload.length / (keys.length || 1);
  expectBits(`${label}.payload`, sorted.payload, gather(options.payload, sorted.order, width));
}

export async function agreeOnPrune(gpu: Gpu, values: Values, options: PruneOptions): Promise<void> {
  const label = describe('prune', values, options);
  const [found, expected] = [await gpu.prune(values, options), prune(values, options)];
  expectNumbers(`${label}.attempts`, [found.attempts], [expected.attempts]);
  if (options.ordered) return expectBits(label, found.values, expected.values);

  // Any choice is right. A value that was 0 already may have taken a ticket unseen.
  const [before, after] = [bitsOf(values), bitsOf(found.values)];
  expectNumbers(`${label}.length`, [after.length], [before.length]);
  let [zeroed, unseen] = [0, 0];
  for (let index = 0; index < before.length; index++) {
    const isBelow = values[index] < options.threshold;
    if (isBelow && before[index] === 0) unseen++;
    if (after[index] === before[index]) continue;
    if (!isBelow || after[index] !== 0) throw new Error(`${label}: value ${index} must not change so.`);
    zeroed++;
  }
  const due = Math.min(options.cap, expected.attempts);
  expectTrue(zeroed <= due && zeroed + unseen >= due, `${label}: ${zeroed} became 0, not ${due}.`);
}

/** One call of each kernel family. */
export async function agreeOnAll(gpu: Gpu, values: Uint32Array): Promise<void> {
  const pruning = { threshold: 2 ** 31, cap: values.length >> 2 };
  await Promise.all([
    agreeOnScan(gpu, values),
    agreeOnScan(gpu, values, { op: 'max', exclusive: true }),
    agreeOnReduce(gpu, values),
    agreeOnCompact(gpu, values, { keep: 'lt', operand: 2 ** 31 }),
    agreeOnSort(gpu, values),
    agreeOnPrune(gpu, values, pruning),
    agreeOnPrune(gpu, values, { ...pruning, ordered: true }),
  ]);
}
