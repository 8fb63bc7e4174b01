import { KernelError } from '../trace/kernel-error.ts';
import type { Kernel } from '../trace/program.ts';
import type { Region } from '../trace/trace.ts';
import { errorAt } from './errors.ts';
import type { TypedKernel } from './form.ts';
import { regionsOf, sizeOf } from './layout.ts';
import { formatCount } from './limits.ts';
import { lowerModule } from './lower/module.ts';
import { createRecent } from './recent.ts';
import { joinKernel } from './text.ts';
import { typeName } from './types.ts';

const recent = createRecent<TypedKernel>(16);

export function kernelKey({ prelude, source }: Kernel): string {
  return `${prelude.length}:${prelude}${source}`;
}

/** The typed form of a kernel. Throws a KernelError for what is not WGSL or cannot be traced. */
export function typeKernel(kernel: Kernel): TypedKernel {
  return recent(kernelKey(kernel), () => lowerModule(joinKernel(kernel)));
}

/** Nothing where the text has a fault. That is for an executor to report, since a GPU's compiler says it better. */
export function typeIfValid(kernel: Kernel): TypedKernel | undefined {
  try {
    return typeKernel(kernel);
  } catch (error) {
    if (error instanceof KernelError) return undefined;
    throw error;
  }
}

export interface BoundVariable {
  name: string;
  space: 'storage' | 'uniform';
  writable: boolean;
  /** As WGSL writes it, with aliases resolved. */
  type: string;
  line: number;
  /** The least that its buffer must hold. An array without a fixed size counts as one element. */
  words: number;
  regions: Region[];
}

export interface KernelOutline {
  entries: { name: string; line: number; workgroupSize: [number, number, number]; uses: string[] }[];
  bound: BoundVariable[];
}

/** What a host must know to run a kernel that it did not write. */
export function outlineKernel(kernel: Kernel): KernelOutline {
  const { entries, bound } = typeKernel(kernel);
  return {
    entries: entries.map(({ name, position, workgroupSize, memories }) => ({
      name,
      line: position.line,
      workgroupSize,
      uses: memories.filter(({ slot }) => slot).map((memory) => memory.name),
    })),
    bound: bound.map(({ name, space, writable, type, position }) => ({
      name,
      space: space === 'uniform' ? space : 'storage',
      writable,
      type: typeName(type),
      line: position.line,
      words: sizeOf(type),
      regions: regionsOf(type, name),
    })),
  };
}

export function outlineIfValid(kernel: Kernel): KernelOutline | undefined {
  return typeIfValid(kernel) && outlineKernel(kernel);
}

const MOST_BUFFER_WORDS = 2 ** 16;

/** The size of a buffer made for a variable, with so many cells in its open array if it has one. */
export function wordsFor({ name, line, words, regions }: BoundVariable, cells: number): number {
  const { length, offset, stride } = regions.at(-1)!;
  const size = length === null ? Math.max(words, offset + cells * stride) : words;
  if (size <= MOST_BUFFER_WORDS) return size;
  const message = `'${name}' needs ${formatCount(size)} words, and the limit is ${formatCount(MOST_BUFFER_WORDS)}.`;
  throw errorAt('budget', { line, column: 1 }, message);
}
