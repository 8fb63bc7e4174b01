import { randomWords } from '../../benchmark/inputs.ts';
import type { Op } from '../../cpu/scan.ts';
import type { Values } from '../../cpu/values.ts';
import { randomSource } from '../../data/generate.ts';
import { ARRAYS, type ValueType } from '../../primitives/views.ts';

export const TYPES: ValueType[] = ['u32', 'i32', 'f32'];

/** As floats: both zeros, subnormals, ±1, 2.5, the largest, infinities and NaNs. As integers: every extreme. */
export const AWKWARD_BITS = Uint32Array.of(
  ...[0, 1, 2, 0x007fffff, 0x3f800000, 0x40200000, 0x40400000, 0x4b7fffff, 0x4b800000, 0x7f7fffff]
    .concat(0x7f800000, 0x7f800001, 0x7fc00000, 0x7fffffff)
    .flatMap((bits) => [bits + 2 ** 31, bits]),
);

export function asType(type: ValueType, bits: Uint32Array): Values {
  return new ARRAYS[type](bits.buffer as ArrayBuffer);
}

/** Seeded choices. A failure names its call, and comes back on every run. */
export class Dice {
  #random: () => number;

  constructor(seed: number) {
    this.#random = randomSource(seed);
  }

  below(end: number): number {
    return Math.floor(this.#random() * end);
  }

  pick<T>(choices: ArrayLike<T>): T {
    return choices[this.below(choices.length)];
  }

  flip(): boolean {
    return this.below(2) === 1;
  }

  words(length: number): Uint32Array {
    return randomWords(length, 1 + this.below(2 ** 31));
  }

  /** Mostly within a few values of the end of a tile. */
  length(tile: number, mostTiles: number): number {
    const beyond = this.below(4) === 0 ? this.below(tile) : this.below(11) - 5;
    return Math.max(0, tile * this.below(mostTiles + 1) + beyond);
  }

  /** Any bits at all: distinct, of few kinds, or awkward. */
  values(type: ValueType, length: number): Values {
    const words = this.words(length);
    const pool = this.pick([undefined, this.words(3), AWKWARD_BITS]);
    return asType(type, pool ? words.map((word) => pool[word % pool.length]) : words);
  }

  /** Values whose scan keeps changing to the end, and is exact in any grouping. */
  operands(type: ValueType, op: Op, length: number): Values {
    const words = this.words(length);
    const values = new ARRAYS[type](length);
    const start = type === 'u32' ? 2 ** 31 : 0;
    const [rise, fall] = [start - length / 2, start + length / 2];
    for (let index = 0; index < length; index++) {
      const word = words[index];
      if (op === 'max') values[index] = rise + index - (word % 99);
      else if (op === 'min') values[index] = fall - index + (word % 99);
      else if (type !== 'f32') values[index] = word | 1;
      else values[index] = op === 'add' ? ((word % 17) - 8) / 4 : (word & 2) - 1;
    }
    return values;
  }

  /** Segments from shorter than a quad to longer than a tile. Any nonzero word is a head. */
  heads(length: number, tile: number): Uint32Array {
    const spacing = this.pick([2, 50, 2 * tile]);
    return this.words(length).map((word) => (word % spacing === 0 ? word : 0));
  }
}
