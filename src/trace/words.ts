import type { Field, Scalar } from './trace.ts';

const bits = new Uint32Array(1);
const asFloat = new Float32Array(bits.buffer);

export function decodeWord(word: number, type: Scalar): number {
  if (type === 'i32') return word | 0;
  if (type !== 'f32') return word >>> 0;
  bits[0] = word;
  return asFloat[0];
}

export function decodeFields(words: ArrayLike<number>, fields: Field[]): number[] {
  return fields.map(({ offset, type }) => decodeWord(words[offset], type));
}

/** The same memory as raw words, which is how programs hold their buffers. */
export function wordsOf(values: Uint32Array | Int32Array | Float32Array): Uint32Array {
  return new Uint32Array(values.buffer, values.byteOffset, values.length);
}
