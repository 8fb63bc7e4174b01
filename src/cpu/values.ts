export type Values = Uint32Array | Int32Array | Float32Array;

/** A zeroed array of the same type as `values`. */
export function arrayLike<T extends Values>(values: T, length = values.length): T {
  return new (values.constructor as new (length: number) => T)(length);
}

/** The same memory as words. Copying through it keeps the bits of a NaN, which JavaScript may change. */
export function bitsOf(values: Values): Uint32Array {
  return new Uint32Array(values.buffer, values.byteOffset, values.length);
}

/** The same memory as signed words, which JavaScript engines keep in integer registers. */
export function wordsOf(values: Values): Int32Array {
  return new Int32Array(values.buffer, values.byteOffset, values.length);
}

/** 0, 1, 2 and so on. */
export function positionsUpTo(length: number): Uint32Array {
  const positions = new Uint32Array(length);
  for (let index = 0; index < length; index++) positions[index] = index;
  return positions;
}

/** The records of `width` values that stand at `positions`, bit for bit. */
export function gather<T extends Values>(values: T, positions: Uint32Array, width = 1): T {
  const result = arrayLike(values, positions.length * width);
  const source = bitsOf(values);
  const target = bitsOf(result);
  for (let record = 0; record < positions.length; record++) {
    for (let word = 0; word < width; word++) {
      target[record * width + word] = source[positions[record] * width + word];
    }
  }
  return result;
}
