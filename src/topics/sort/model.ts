import { randomLcg } from 'd3-random';
import { compareKeys, sort } from '../../cpu/sort.ts';
import { bitsOf } from '../../cpu/values.ts';
import { count, formatValue, typeOf, type Values } from '../../data/element.ts';
import { readValues } from '../inputs.ts';
import type { Data, Input, Model, Verdict } from '../model.ts';
import { compareResults, failure } from '../verdict.ts';
import { OUTLINE_WIDTH, outlinesFor } from './outlines.ts';
import {
  libraryOptions,
  RECORDS,
  recordWidth,
  type SortData,
  type SortOptions,
  type SortOutcome,
  sortOutcome,
  type SortTask,
} from './task.ts';

/** The algorithms that promise to keep equal keys in order. A network makes no such promise. */
const STABLE = ['radix', RECORDS];
const MOST_VALUES = 2 ** 25;
/** At least one whole record must fit in a trace. */
const WIDEST_RECORD = 4096;

export const model: Model<SortOptions, SortData> = {
  samples: {
    'ten-thousand-areas'() {
      const random = randomLcg(13);
      const areas = Float32Array.from({ length: 10_000 }, () => 500 + 8500 * random());
      return { numbers: new Float64Array(areas), type: 'f32' };
    },
  },

  load(inputs, options, algorithm) {
    const data = readValues(inputs.values, options.type);
    if (algorithm !== RECORDS) return data;
    const payload = readPayload(inputs.payload, data.values);
    return { ...data, payload: payload.values, notes: [...data.notes, ...payload.notes] };
  },

  solve: (task) => sortOutcome(sort(task.data.values, libraryOptions(task))),
  check,
};

function readPayload(input: Input | undefined, keys: Values): Data {
  if (!input || ('text' in input && input.text.trim() === '')) {
    if (keys.length * OUTLINE_WIDTH <= MOST_VALUES) return { values: outlinesFor(keys), notes: [] };
    throw new Error(
      `Payload: outlines for ${count(keys.length)} keys would be ${count(keys.length * OUTLINE_WIDTH)} values, and at most ${count(MOST_VALUES)} are made. Use fewer keys, or give a narrower payload.`,
    );
  }
  const { values, notes } = readValues(input, 'auto', 'Payload');
  const width = values.length / keys.length;
  if (!Number.isInteger(width)) {
    throw new Error(
      `Payload: ${count(values.length)} values cannot be shared equally among ${count(keys.length)} keys. Give the same number for each key, or none to get outlines.`,
    );
  }
  if (width > WIDEST_RECORD) {
    throw new Error(
      `Payload: each key would own ${count(width)} values, and a record may have at most ${count(WIDEST_RECORD)}.`,
    );
  }
  return { values, notes: notes.map((note) => `Payload: ${note}`) };
}

function check({ result, order, payloads = [] }: SortOutcome, task: SortTask): Verdict {
  const { values } = task.data;
  const expected = sort(values, libraryOptions(task));
  const verdict = compareResults(
    result,
    expected.keys,
    (i) => compareKeys(result[i], expected.keys[i]) === 0,
  );
  if (!verdict.ok || !order) return verdict;

  const stray = firstStray(result, order, values);
  if (stray >= 0) {
    const note = `Result ${count(stray)} claims to be input ${count(order[stray])}, which has another key or is used twice.`;
    return failure('differs from the CPU', note, [stray]);
  }

  const overtaken = order.findIndex(
    (from, i) => from < order[i - 1] && compareKeys(result[i], result[i - 1]) === 0,
  );
  if (overtaken >= 0) {
    const key = formatValue(result[overtaken], typeOf(result));
    const note = `The ${key} from input ${count(order[overtaken - 1])} now stands before the one from input ${count(order[overtaken])}.`;
    const label = 'sorted, but not stable';
    return STABLE.includes(task.algorithm)
      ? failure(label, note, [overtaken])
      : { ...verdict, label, notes: [note] };
  }

  for (const payload of payloads) {
    const word = firstDifference(payload, expected.payload!);
    const record = Math.floor(word / recordWidth(task.data));
    if (word >= 0)
      return failure('differs from the CPU', `Record ${count(record)} has another payload than on the CPU.`, [
        record,
      ]);
  }
  return verdict;
}

/** The first result that is not, bit for bit, an input of its own. */
function firstStray(result: Values, order: Uint32Array, values: Values): number {
  const [resultBits, inputBits] = [bitsOf(result), bitsOf(values)];
  const uses = new Uint32Array(values.length);
  return order.findIndex((from, i) => inputBits[from] !== resultBits[i] || uses[from]++ > 0);
}

function firstDifference(values: Values, expected: Values): number {
  const bits = bitsOf(values);
  return bitsOf(expected).findIndex((word, i) => word !== bits[i]);
}
