import { count, inferType, toValues, type Values } from '../data/element.ts';
import { parseValues } from '../data/formats/values.ts';
import { about } from './about.ts';
import type { Data, Input } from './model.ts';
import type { TypeChoice } from './options.ts';

/** An input as numbers. An error says which box it is about. */
export function readNumbers(input: Input | undefined, label: string): Float64Array {
  if (!input) return new Float64Array();
  if ('graph' in input) throw new Error(`${label}: a list of numbers is needed here, not a graph.`);
  return about(label, () => ('text' in input ? parseValues(input.text) : input.numbers));
}

/** An input as 32-bit values, of which there must be at least one. */
export function readValues(input: Input | undefined, type: TypeChoice, label = 'Values'): Data {
  const numbers = readNumbers(input, label);
  if (numbers.length === 0) throw new Error(`${label}: there is no number yet. Type some, such as 3 1 7 0.`);
  const given = input && 'type' in input ? input.type : undefined;
  return about(label, () => toValues(numbers, type === 'auto' ? (given ?? inferType(numbers)) : type));
}

/** WGSL leaves arithmetic on NaN and infinity undefined. */
export function requireFinite(values: Values, label = 'Values'): void {
  const position = values.findIndex((value) => !Number.isFinite(value));
  if (position < 0) return;
  throw new Error(
    `${label}: value ${count(position + 1)} is ${values[position]}, and a GPU's arithmetic is defined only for finite numbers.`,
  );
}
