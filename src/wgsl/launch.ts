import type { Buffers, Dispatch, Kernel } from '../trace/program.ts';
import type { KernelShape } from '../trace/trace.ts';
import { errorAt, NOWHERE } from './errors.ts';
import type { Entry, Memory, MemoryPlace } from './form.ts';
import { typeKernel } from './kernel.ts';
import { openLength, partOffset, sizeOf, strideOf } from './layout.ts';
import { formatCount, LIMITS } from './limits.ts';
import { partCount, typeName } from './types.ts';

export interface Binding {
  memory: Memory;
  /** The buffer's name. A uniform has none. */
  buffer?: string;
  words: Uint32Array;
}

/** One dispatch, checked against its kernel and its buffers. */
export interface Launch {
  shape: KernelShape;
  entry: Entry;
  workgroups: [number, number, number];
  workgroupSize: number;
  workgroupCount: number;
  threads: number;
  bindings: Binding[];
}

const product = (sizes: number[]): number => sizes[0] * sizes[1] * sizes[2];

export function planLaunch(
  kernel: Kernel,
  dispatch: Dispatch,
  buffers: Buffers,
  maxThreads = LIMITS.threads,
): Launch {
  const { shape, entries } = typeKernel(kernel);
  const entry = entries.find(({ name }) => name === dispatch.entry);
  if (!entry)
    throw errorAt('invalid', NOWHERE, `The kernel needs a @compute function named '${dispatch.entry}'.`);

  const workgroups: Launch['workgroups'] =
    typeof dispatch.workgroups === 'number' ? [dispatch.workgroups, 1, 1] : dispatch.workgroups;
  if (!workgroups.every((count) => Number.isInteger(count) && count >= 0)) {
    throw errorAt(
      'invalid',
      NOWHERE,
      `Workgroups are counted in whole numbers, not as ${workgroups.join(' × ')}.`,
    );
  }
  const workgroupSize = product(entry.workgroupSize);
  const workgroupCount = product(workgroups);
  const threads = workgroupSize * workgroupCount;
  if (threads > maxThreads) {
    const message = `This dispatch has ${formatCount(threads)} threads, and the limit is ${formatCount(maxThreads)}.`;
    throw errorAt('budget', entry.position, message);
  }
  const bindings = entry.memories.filter(({ slot }) => slot).map((memory) => bind(memory, dispatch, buffers));
  checkAliases(bindings);
  return { shape, entry, workgroups, workgroupSize, workgroupCount, threads, bindings };
}

function own<Value>(record: Record<string, Value> | undefined, name: string): Value | undefined {
  return record && Object.hasOwn(record, name) ? record[name] : undefined;
}

function bind(memory: Memory, dispatch: Dispatch, buffers: Buffers): Binding {
  const { name, type, position } = memory;
  if (memory.space === 'uniform') {
    const given = own(dispatch.uniforms, name);
    if (!given) throw errorAt('invalid', position, `No values were given for the uniform '${name}'.`);
    return { memory, words: Uint32Array.from({ length: sizeOf(type) }, (_, index) => given[index] ?? 0) };
  }
  const buffer = own(dispatch.bind, name) ?? name;
  const words = own(buffers, buffer);
  if (!words) {
    const known = Object.keys(buffers).join(', ') || 'none';
    throw errorAt('invalid', position, `There is no buffer named '${buffer}'. The buffers are: ${known}.`);
  }
  if (words.length < sizeOf(type)) {
    const message = `${typeName(type)} needs at least ${4 * sizeOf(type)} bytes, but '${buffer}' has ${words.byteLength}.`;
    throw errorAt('invalid', position, message);
  }
  return { memory, buffer, words };
}

function checkAliases(bindings: Binding[]): void {
  for (const { memory, buffer } of bindings.filter((binding) => binding.memory.writable)) {
    const other = bindings.find((binding) => binding.buffer === buffer && binding.memory !== memory);
    if (!other) continue;
    const message = `'${memory.name}' is writable, so it cannot share the buffer '${buffer}' with '${other.memory.name}'.`;
    throw errorAt('invalid', memory.position, message);
  }
}

/** How the indices of a place give its offset: `base` plus each index times its stride. */
export interface Addressing {
  base: number;
  dimensions: { stride: number; length: number; signed: boolean }[];
}

export function openLengthOf({ bindings }: Launch, root: Memory): number {
  return openLength(root.type, bindings.find(({ memory }) => memory === root)!.words.length);
}

export function addressingOf(launch: Launch, { root, steps }: MemoryPlace): Addressing {
  const addressing: Addressing = { base: 0, dimensions: [] };
  for (const { from, part } of steps) {
    if (typeof part === 'number') {
      addressing.base += partOffset(from, part);
    } else {
      const length = partCount(from) || openLengthOf(launch, root);
      addressing.dimensions.push({ stride: strideOf(from), length, signed: typeName(part.type) === 'i32' });
    }
  }
  return addressing;
}
