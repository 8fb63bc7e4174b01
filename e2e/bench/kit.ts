import { createStorage, readBack, upload } from '../../src/gpu/buffers.ts';
import type { GpuWork } from '../../src/gpu/timer.ts';
import type { Gpu, Values, ValueType, View } from '../../src/primitives/index.ts';
import type { Peers } from './peers/peers.ts';

/** Work on data that is already on the GPU, or `run`, which is timed by the wall clock. */
export type Trial = (GpuWork | { run(): unknown }) & {
  /** Whether the timed runs left the right output. */
  verify(): boolean | Promise<boolean>;
  destroy?(): void;
};

/** Each implementation by name. One that cannot run on this adapter gives nothing. */
export type Trials = Record<string, () => Trial | undefined | Promise<Trial | undefined>>;

export interface Work {
  name: string;
  /** The largest size as a power of two, where it is less than that of the whole run. */
  largest?: { hardware: number; software: number };
  /** Kinds of input besides "random", on which Upsweep is timed at the largest size. */
  skews?: string[];
  prepare(kit: Kit, n: number, input: string): Trials;
}

/** What a work needs for one size. Its buffers are freed afterwards. */
export class Kit {
  #buffers: GPUBuffer[] = [];

  constructor(
    readonly device: GPUDevice,
    readonly gpus: { upsweep: Gpu; 'upsweep-portable': Gpu },
    readonly peers: Peers,
  ) {}

  upload(values: Values, type: ValueType = 'u32'): View {
    return this.#own(upload(this.device, values), type, values.length);
  }

  /** Zeros. Each trial allocates its own outputs, so that it cannot pass on another's answer. */
  allocate(length: number, type: ValueType = 'u32'): View {
    return this.#own(createStorage(this.device, length * 4), type, length);
  }

  async read({ buffer }: { buffer: GPUBuffer }, length: number): Promise<Uint32Array> {
    return new Uint32Array(await readBack(this.device, buffer, length * 4));
  }

  async holds(view: { buffer: GPUBuffer }, expected: Uint32Array): Promise<boolean> {
    const found = await this.read(view, expected.length);
    for (let index = 0; index < expected.length; index++) if (found[index] !== expected[index]) return false;
    return true;
  }

  /** The same trial with and without subgroups. */
  bothPaths(trial: (gpu: Gpu) => Trial): Trials {
    return Object.fromEntries(Object.entries(this.gpus).map(([name, gpu]) => [name, () => trial(gpu)]));
  }

  release(): void {
    for (const buffer of this.#buffers.splice(0)) buffer.destroy();
  }

  #own(buffer: GPUBuffer, type: ValueType, length: number): View {
    this.#buffers.push(buffer);
    return { buffer, type, length };
  }
}

/** The same words on every run, by xorshift. None is 0. */
export function randomWords(length: number, seed = 1): Uint32Array {
  const words = new Uint32Array(length);
  let state = Math.imul(seed, 0x9e3779b1);
  for (let index = 0; index < length; index++) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    words[index] = state;
  }
  return words;
}
