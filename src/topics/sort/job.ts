import rankF32 from '../../../shaders/teaching/sort/rank/f32.wgsl?raw';
import rankI32 from '../../../shaders/teaching/sort/rank/i32.wgsl?raw';
import rankU32 from '../../../shaders/teaching/sort/rank/u32.wgsl?raw';
import { typeOf } from '../../data/element.ts';
import type { Algorithm, Job, Scene } from '../topic.ts';
import type { SortData, SortOptions } from './task.ts';

export type SortJob = Job<SortOptions, SortData>;
export type SortScene = Scene<SortOptions, SortData>;
export type SortAlgorithm = Algorithm<SortOptions, SortData>;

export function isDescending({ options }: SortJob): boolean {
  return options.direction === 'descending';
}

/** WGSL for `Key` and `rank_of`, which maps keys to u32 in the order that `DESCENDING` asks for. */
export function rankSource({ data }: SortJob): string {
  return { u32: rankU32, i32: rankI32, f32: rankF32 }[typeOf(data.values)];
}
