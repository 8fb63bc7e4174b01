import { arrayOf, typeOf, type Values } from '../../data/element.ts';
import type { Kernel } from '../../trace/program.ts';
import { readValues, requireFinite } from '../inputs.ts';
import type { Data, Inputs } from '../model.ts';
import { constants } from '../prelude.ts';
import type { Job, Scene } from '../topic.ts';
import type { QueueOptions } from './options.ts';

export type KeysJob = Job<QueueOptions, Data>;
export type KeysScene = Scene<QueueOptions, Data>;

export function readKeys(inputs: Inputs, { type }: QueueOptions): Data {
  const data = readValues(inputs.values, type);
  requireFinite(data.values);
  return data;
}

export function tracedKeys({ data, window }: KeysJob): Values {
  return data.values.slice(window.start, window.start + window.length);
}

/** A kernel whose keys have the type `T`. */
export function kernelOf(
  name: string,
  source: string,
  keys: Values,
  sizes: Parameters<typeof constants>[0],
  more?: string,
): Kernel {
  const lines = [`alias T = ${typeOf(keys)};`, constants(sizes), more];
  return { name: `${name}.wgsl`, source, prelude: lines.filter(Boolean).join('\n') };
}

/** Raw words as values of the keys' type. */
export function likeKeys(words: Uint32Array, keys: Values): Values {
  return new arrayOf[typeOf(keys)](words.slice().buffer);
}
