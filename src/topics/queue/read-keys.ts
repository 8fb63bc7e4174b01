import { readValues, requireFinite } from '../inputs.ts';
import type { Data, Inputs } from '../model.ts';
import type { QueueOptions } from './options.ts';

export function readKeys(inputs: Inputs, { type }: QueueOptions): Data {
  const data = readValues(inputs.values, type);
  requireFinite(data.values);
  return data;
}
