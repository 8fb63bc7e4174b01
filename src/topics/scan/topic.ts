import { shortNumber } from '../../stage/number.ts';
import { elementTypeOption } from '../options.ts';
import { type Topic, TRACE_LIMIT, typed } from '../topic.ts';
import { algorithms } from './algorithms.ts';
import { libraryOptions, type ScanData, type ScanOptions, scanOutcome } from './model.ts';
import { carryOf, hasCarry } from './program.ts';
import { OPERATORS } from './wording.ts';

const sixteen = {
  values: typed('3 1 7 0 4 1 6 3 2 9 5 8 1 4 2 6'),
  heads: typed('1 0 0 0 0 1 0 0 0 0 0 1 0 1 0 0'),
};

export const topic: Topic<ScanOptions, ScanData> = {
  id: 'scan',
  algorithms,
  options: {
    op: {
      kind: 'choice',
      label: 'Operator',
      initial: 'add',
      choices: { add: 'Sum', mul: 'Product', min: 'Minimum', max: 'Maximum' },
    },
    mode: {
      kind: 'choice',
      label: 'Each result',
      initial: 'inclusive',
      choices: { inclusive: 'Inclusive: with its own value', exclusive: 'Exclusive: without it' },
    },
    segmented: { kind: 'switch', label: 'Segmented', initial: false },
    type: elementTypeOption,
  },
  summary: ({ op, mode, segmented }) => `${OPERATORS[op].noun}, ${mode}${segmented ? ', segmented' : ''}`,
  roles: ({ segmented }) => [
    { id: 'values', label: 'Values' },
    ...(segmented ? [{ id: 'heads', label: 'Segment heads', hint: '1 where a segment starts, else 0' }] : []),
  ],
  presets: [
    { title: 'Running total', algorithm: 'blelloch', inputs: sixteen },
    {
      title: 'The textbook exclusive scan',
      algorithm: 'blelloch',
      options: { mode: 'exclusive' },
      inputs: { values: typed('3 1 7 0 4 1 6 3'), heads: typed('1 0 0 1 0 0 1 0') },
    },
    { title: 'Four segments at once', options: { segmented: true }, inputs: sixteen },
    { title: 'Record highs', options: { op: 'max' }, inputs: { values: typed('-5 0 2 -3 2 4 0 -1 2 8') } },
    {
      title: 'Floats that round',
      options: { type: 'f32' },
      inputs: { values: typed('16777216 1 1 1 1 1 1 1') },
    },
    {
      title: 'Ten thousand values',
      inputs: {
        values: { kind: 'generated', spec: { kind: 'random', length: 10_000, type: 'u32', seed: 1 } },
      },
    },
    {
      title: 'A hundred thousand values',
      inputs: {
        values: { kind: 'generated', spec: { kind: 'random', length: 100_000, type: 'i32', seed: 1 } },
      },
    },
  ],
  // One cell of a window goes to the carry.
  limits: () => ({ whole: TRACE_LIMIT, window: TRACE_LIMIT - 1, firstWindow: 15 }),
  solveOnGpu: async (gpu, task) => scanOutcome(await gpu.scan(task.data.values, libraryOptions(task)), task),
  describeWindow: (job) =>
    hasCarry(job) ? `${shortNumber(carryOf(job))} is carried in from before it.` : 'Nothing comes before it.',
};
