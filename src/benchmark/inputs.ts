// The page and `npm run bench` time the same data.
import type { Graph } from '../cpu/forest.ts';
import type { Values } from '../cpu/values.ts';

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

/** Between −1 and 1. */
export function randomFloats(length: number, seed = 1): Float32Array {
  const words = randomWords(length, seed);
  return new Float32Array(length).map((_, index) => words[index] / 2 ** 31 - 1);
}

/** An edge for each weight, between random vertices of which there are a quarter as many. */
export function randomGraph(weights: Values): Graph {
  const vertices = Math.max(2, Math.floor(weights.length / 4));
  const [from, to] = [2, 3].map((seed) =>
    randomWords(weights.length, seed).map((word) => (word / 2 ** 32) * vertices),
  );
  return { vertices, from, to, weights };
}

/** A random half of the words are 0. */
export function halfZeros(length: number): Uint32Array {
  return randomWords(length).map((word) => (word < 2 ** 31 ? word : 0));
}
