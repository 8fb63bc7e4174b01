import { elementTypeOption } from '../options.ts';
import { type Topic, TRACE_LIMIT, typed } from '../topic.ts';
import { algorithms } from './algorithms.ts';
import { libraryOptions, RECORDS, type SortData, type SortOptions, sortOutcome } from './model.ts';

const keys = (text: string) => ({ values: typed(text), payload: typed('') });

export const topic: Topic<SortOptions, SortData> = {
  id: 'sort',
  algorithms,
  options: {
    direction: {
      kind: 'choice',
      label: 'Direction',
      initial: 'ascending',
      choices: { ascending: 'Ascending: smallest first', descending: 'Descending: largest first' },
    },
    digitBits: {
      kind: 'choice',
      label: 'Digit width',
      initial: 'auto',
      choices: {
        1: '1 bit: binary',
        2: '2 bits: base 4',
        3: '3 bits: octal',
        4: '4 bits: hexadecimal',
        auto: 'Enough for few passes',
      },
      applies: (_, algorithm) => algorithm === 'radix',
    },
    type: elementTypeOption,
  },
  summary: ({ direction, digitBits }, algorithm) =>
    algorithm === 'radix' && digitBits !== 'auto' ? `${direction}, ${digitBits}-bit digits` : direction,
  roles: (_, algorithm) => [
    { id: 'values', label: 'Values' },
    ...(algorithm === RECORDS
      ? [{ id: 'payload', label: 'Payload', hint: 'Empty: a 13-point outline for each key' }]
      : []),
  ],
  presets: [{ title: 'Sixteen keys with ties', inputs: keys('13 6 9 3 6 14 0 11 9 4 15 6 2 8 3 12') }],
  limits: () => ({ whole: TRACE_LIMIT, window: TRACE_LIMIT }),
  solveOnGpu: async (gpu, task) => sortOutcome(await gpu.sort(task.data.values, libraryOptions(task))),
  describeWindow: () => 'It is sorted alone, so it is no part of the result.',
};
