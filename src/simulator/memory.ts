// All that threads share lies in one array: the bound buffers, then each workgroup's memory.
import type { Buffers } from '../trace/program.ts';
import { indicesOf, type Memory, type MemoryPlace } from '../wgsl/form.ts';
import { addressingOf, type Launch } from '../wgsl/launch.ts';
import { sizeOf } from '../wgsl/layout.ts';
import type { Thread } from './thread.ts';
import { evaluator } from './values.ts';

export const OUT_OF_BOUNDS = -1;

export interface MemoryMap {
  /** Where a variable starts: in the shared array, as workgroup 0 sees it, or in a thread's own. */
  starts: Map<Memory, number>;
  boundWords: number;
  workgroupWords: number;
}

export const isOwn = ({ space }: Memory): boolean => space === 'private' || space === 'function';

export function mapMemory({ entry, bindings }: Launch): MemoryMap {
  const starts = new Map<Memory, number>();
  const place = (from: number, sizes: [Memory, number][]): number =>
    sizes.reduce((start, [memory, words]) => (starts.set(memory, start), start + words), from);
  const sized = (test: (memory: Memory) => boolean): [Memory, number][] =>
    entry.memories.filter(test).map((memory) => [memory, sizeOf(memory.type)]);

  const boundWords = place(
    0,
    bindings.map(({ memory, words }) => [memory, words.length]),
  );
  const end = place(
    boundWords,
    sized(({ space }) => space === 'workgroup'),
  );
  place(0, sized(isOwn));
  return { starts, boundWords, workgroupWords: end - boundWords };
}

export function createShared(launch: Launch, { starts, boundWords, workgroupWords }: MemoryMap): Uint32Array {
  const shared = new Uint32Array(boundWords + launch.workgroupCount * workgroupWords);
  for (const { memory, words } of launch.bindings) shared.set(words, starts.get(memory));
  return shared;
}

export function writtenBuffers({ bindings }: Launch, { starts }: MemoryMap, shared: Uint32Array): Buffers {
  return Object.fromEntries(
    bindings
      .filter(({ memory }) => memory.writable)
      .map(({ memory, buffer, words }) => [
        buffer,
        shared.slice(starts.get(memory), starts.get(memory)! + words.length),
      ]),
  );
}

/** Finds where a place is for a thread, and adds its indices to `log` if there is one. */
export type Locate = (thread: Thread, log?: number[]) => number;

export function locator(launch: Launch, map: MemoryMap, place: MemoryPlace): Locate {
  const { base, dimensions } = addressingOf(launch, place);
  const indices = indicesOf(place).map((index) => evaluator(launch, index));
  const start = map.starts.get(place.root)! + base;
  const perGroup = place.root.space === 'workgroup' ? map.workgroupWords : 0;
  return (thread, log) => {
    let address = start + perGroup * thread.group.id;
    let within = true;
    for (let axis = 0; axis < indices.length; axis++) {
      const index = (indices[axis](thread.locals) as number) >>> 0;
      log?.push(index);
      within &&= index < dimensions[axis].length;
      address += index * dimensions[axis].stride;
    }
    return within ? address : OUT_OF_BOUNDS;
  };
}
