import { typeOf, type Values } from '../../data/element.ts';
import type { Kernel } from '../../trace/program.ts';
import type { Data } from '../model.ts';
import { constants } from '../prelude.ts';
import type { Job, Scene } from '../topic.ts';
import type { QueueOptions } from './options.ts';

export type KeysJob = Job<QueueOptions, Data>;
export type KeysScene = Scene<QueueOptions, Data>;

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
