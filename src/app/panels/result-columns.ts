import type { Values } from '../../data/element.ts';
import type { Outcome } from '../../topics/model.ts';

export interface ResultColumn {
  name: string;
  values: Values | string[];
}

/** The columns of the Result tab and of its downloads, up to `mostRows` long. */
export function resultColumns({ result, columns, names }: Outcome, mostRows = Infinity): ResultColumn[] {
  const length = Math.min(result.length, mostRows);
  const index = new Uint32Array(length).map((_, row) => row);
  return Object.entries({ index, ...columns, result }).map(([name, all]) => {
    const values = all.subarray(0, length);
    const texts = names?.[name];
    return { name, values: texts ? Array.from(values, (value) => texts[value]) : values };
  });
}
