import type { sort, SortOptions as CpuOptions } from '../../cpu/sort.ts';
import { gather } from '../../cpu/values.ts';
import type { Values } from '../../data/element.ts';
import type { Data, Outcome, Task } from '../model.ts';
import type { TypeChoice } from '../options.ts';

export type SortOptions = {
  direction: 'ascending' | 'descending';
  digitBits: 'auto' | '1' | '2' | '3' | '4';
  type: TypeChoice;
};

export interface SortData extends Data {
  /** One record for each key, one after another. */
  payload?: Values;
}

export interface SortOutcome extends Outcome {
  /** The records in their new order, once for each method that sorted them. */
  payloads?: Values[];
}

export type SortTask = Task<SortOptions, SortData>;

export const RECORDS = 'records';

export function libraryOptions({ options, data }: SortTask): CpuOptions<Values> {
  return { descending: options.direction === 'descending', payload: data.payload };
}

export function recordWidth({ values, payload }: SortData): number {
  return (payload?.length ?? 0) / values.length;
}

/** Whether records of this width are taken for points of two numbers. */
export function holdsPoints(width: number): boolean {
  return width % 2 === 0 && width >= 6;
}

export function sortOutcome({ keys, order, payload }: ReturnType<typeof sort<Values, Values>>): SortOutcome {
  const columns: Record<string, Values> = { input_index: order };
  if (!payload) return { result: keys, order, columns };
  const width = payload.length / keys.length;
  for (let word = 0; word < width; word++) {
    const name = holdsPoints(width) ? `${'xy'[word % 2]}${word >> 1}` : `payload ${word}`;
    columns[name] = gather(
      payload,
      order.map((_, record) => record * width + word),
    );
  }
  return { result: keys, order, columns, payloads: [payload] };
}
