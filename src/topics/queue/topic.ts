import { lazy } from 'react';
import type { Data, Task } from '../model.ts';
import { type Algorithm, type Topic, TRACE_LIMIT } from '../topic.ts';
import { batchAlgorithm } from './batch/algorithm.ts';
import { forestAlgorithms } from './forest/algorithms.ts';
import { type ForestData, forestOutcome, MOST_TRACED_EDGES } from './forest/outcome.ts';
import { heapAlgorithms } from './heap/algorithms.ts';
import { MOST_LOCKED_KEYS } from './heap/programs.ts';
import { isForest, options, type QueueOptions, summary } from './options.ts';
import { presets } from './presets.ts';

const MOST_BATCHES = 256;
const MOST_BATCHED_ITEMS = 1024;

function traceLimit({ algorithm, options: { batch, visits } }: Task<QueueOptions, Data>): number {
  if (algorithm === 'global-lock') return MOST_LOCKED_KEYS;
  if (algorithm === 'batch-queue')
    return Math.min(MOST_BATCHED_ITEMS, Math.floor((MOST_BATCHES * batch) / visits));
  return isForest(algorithm) ? MOST_TRACED_EDGES : TRACE_LIMIT;
}

const WINDOW_NOTES: Record<string, string> = {
  'thread-heap': 'Its keys are dealt to threads of their own.',
  'workgroup-heap': 'One sort gives what all the pops would.',
  'global-lock': 'One sort needs no lock, and a sorted array is a heap.',
  'batch-queue': 'Its items have a queue of their own.',
};

const ForestOverview = lazy(async () => ({
  default: (await import('./forest/ForestOverview.tsx')).ForestOverview,
}));

export const topic: Topic<QueueOptions, Data> = {
  id: 'queue',
  // The model gives the spanning trees their graph.
  algorithms: [...heapAlgorithms, batchAlgorithm, ...forestAlgorithms] as Algorithm<QueueOptions, Data>[],
  options,
  summary,
  roles: (_, algorithm) => [
    isForest(algorithm)
      ? { id: 'graph', label: 'Edges', kind: 'graph', hint: 'Such as A B 3, B C 1, A C 4' }
      : { id: 'values', label: 'Values' },
  ],
  presets,
  limits: (task) => ({
    whole: traceLimit(task),
    window: traceLimit(task),
    firstWindow: isForest(task.algorithm) ? 24 : 14,
  }),
  needsCpu: ({ algorithm }) => algorithm === 'thread-heap' || algorithm === 'batch-queue',
  async solveOnGpu(gpu, { algorithm, data }) {
    if (!isForest(algorithm)) return { result: (await gpu.sort(data.values)).keys };
    const { graph } = data as ForestData;
    return forestOutcome((await gpu.spanningForest(graph)).edges, graph);
  },
  describeWindow: ({ algorithm }) => WINDOW_NOTES[algorithm] ?? 'The patch is a graph of its own.',
  overview: ({ algorithm }) => (isForest(algorithm) ? ForestOverview : undefined),
};
