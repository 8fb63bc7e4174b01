import { generateGraph, graphKinds } from '../../data/generate-graph.ts';
import type { Model } from '../model.ts';
import { batchModel } from './batch/model.ts';
import { lockModel, threadHeapModel, workgroupHeapModel } from './heap/models.ts';
import type { QueueOptions } from './options.ts';

const QUEUE_MODELS: Record<string, Model<QueueOptions>> = {
  'thread-heap': threadHeapModel,
  'workgroup-heap': workgroupHeapModel,
  'global-lock': lockModel,
  'batch-queue': batchModel,
};

export const model: Model<QueueOptions> = {
  samples: Object.fromEntries(
    graphKinds.map((kind) => [
      kind,
      (vertices = 14, seed = 3) => ({ graph: generateGraph({ kind, vertices, seed }) }),
    ]),
  ),
  variant: (_, algorithm) =>
    algorithm in QUEUE_MODELS
      ? undefined
      : import('./forest/model.ts').then(({ forestModel }) => forestModel),
  load: (inputs, options, algorithm) => QUEUE_MODELS[algorithm].load(inputs, options, algorithm),
  solve: (task) => QUEUE_MODELS[task.algorithm].solve(task),
  check: (outcome, task) => QUEUE_MODELS[task.algorithm].check(outcome, task),
};
