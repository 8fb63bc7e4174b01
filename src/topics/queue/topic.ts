import type { Topic } from '../topic.ts';
import { forestAlgorithms } from './forest/algorithms.ts';
import { ForestOverview } from './forest/ForestOverview.tsx';
import { type ForestData, forestOutcome, MOST_TRACED_EDGES } from './forest/outcome.ts';
import type { QueueOptions } from './options.ts';
import { presets } from './presets.ts';

export const topic: Topic<QueueOptions, ForestData> = {
  id: 'queue',
  algorithms: forestAlgorithms,
  options: {
    batch: { kind: 'number', label: 'Batch size', initial: 4, min: 1, max: 256, whole: true },
  } as Topic<QueueOptions>['options'],
  summary: ({ batch }) => `batches of ${batch}`,
  roles: () => [{ id: 'graph', label: 'Edges', kind: 'graph', hint: 'Such as A B 3, B C 1, A C 4' }],
  presets,
  limits: () => ({ whole: MOST_TRACED_EDGES, window: MOST_TRACED_EDGES, firstWindow: 24 }),
  solveOnGpu: async (gpu, { data: { graph } }) =>
    forestOutcome((await gpu.spanningForest(graph)).edges, graph),
  describeWindow: () => 'It runs on its own.',
  overview: () => ForestOverview,
};
