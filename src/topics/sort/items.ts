import rankF32 from '../../../shaders/teaching/sort/rank/f32.wgsl?raw';
import rankI32 from '../../../shaders/teaching/sort/rank/i32.wgsl?raw';
import rankU32 from '../../../shaders/teaching/sort/rank/u32.wgsl?raw';
import { arrayOf, type ElementType, typeOf, type Values } from '../../data/element.ts';
import { wordsOf } from '../../trace/words.ts';
import type { Algorithm, Job, Scene } from '../topic.ts';
import type { SortData, SortOptions } from './model.ts';

export type SortJob = Job<SortOptions, SortData>;
export type SortScene = Scene<SortOptions, SortData>;
export type SortAlgorithm = Algorithm<SortOptions, SortData>;

export const ITEM = 'struct Item { key: Key, position: u32 }';

export function windowKeys({ data, window }: Pick<Job, 'data' | 'window'>): Values {
  return data.values.slice(window.start, window.start + window.length);
}

export function isDescending({ options }: SortJob): boolean {
  return options.direction === 'descending';
}

/** WGSL for `Key` and `rank_of`, which maps keys to u32 in the order that `DESCENDING` asks for. */
export function rankSource({ data }: SortJob): string {
  return { u32: rankU32, i32: rankI32, f32: rankF32 }[typeOf(data.values)];
}

/** Each key beside its position, as an `array<Item>`. */
export function packItems(keys: Values): Uint32Array {
  return Uint32Array.from([...wordsOf(keys)].flatMap((key, position) => [key, position]));
}

export function unpackItems(items: Uint32Array, type: ElementType): { keys: Values; order: Uint32Array } {
  const member = (offset: number): Uint32Array<ArrayBuffer> => items.filter((_, i) => i % 2 === offset);
  return { keys: new arrayOf[type](member(0).buffer), order: member(1) };
}
