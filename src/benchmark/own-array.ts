import { count, inferType, toValues, typeOf, type Values } from '../data/element.ts';
import type { Column } from '../data/formats/types.ts';
import { parseValues } from '../data/formats/values.ts';
import { dropMissing } from '../data/roles.ts';

export type OwnArray = { text: string } | { fileName: string; column: Column };

export interface InputNote {
  label: string;
  /** What changed on the way to 32 bits. */
  notes: string[];
}

function columnOf(own: OwnArray): Column {
  if ('text' in own) return { name: 'typed values', values: parseValues(own.text), missing: [] };
  const { fileName, column } = own;
  const [flat] = dropMissing([{ ...column, shape: undefined }]).columns;
  return { ...flat, name: `${fileName}: ${column.name}` };
}

/** The user's array as 32-bit values, if there is one, and how to speak of the input. */
export function readOwn(own: OwnArray | undefined): { values?: Values; input: InputNote } {
  if (!own) return { input: { label: 'random input', notes: [] } };
  const { name, values: numbers, type } = columnOf(own);
  if (numbers.length === 0) throw new Error('Your array holds no number.');
  const { values, notes } = toValues(numbers, type ?? inferType(numbers));
  const missing = 'column' in own ? own.column.missing.length : 0;
  if (missing > 0) notes.push(`Missing cells are left out: ${count(missing)}.`);
  return { values, input: { label: `${name} (${typeOf(values)})`, notes } };
}
