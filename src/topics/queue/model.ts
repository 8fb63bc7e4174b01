import type { Model } from '../model.ts';
import { batchModel } from './batch/model.ts';
import { forestModel } from './forest/model.ts';
import { lockModel, threadHeapModel, workgroupHeapModel } from './heap/models.ts';
import type { QueueOptions } from './options.ts';

const QUEUE_MODELS: Record<string, Model<QueueOptions>> = {
  'thread-heap': threadHeapModel,
  'workgroup-heap': workgroupHeapModel,
  'global-lock': lockModel,
  'batch-queue': batchModel,
};

const modelOf = (algorithm: string): Model<QueueOptions> => QUEUE_MODELS[algorithm] ?? forestModel;

export const model: Model<QueueOptions> = {
  samples: forestModel.samples,
  load: (inputs, options, algorithm) => modelOf(algorithm).load(inputs, options, algorithm),
  solve: (task) => modelOf(task.algorithm).solve(task),
  check: (outcome, task) => modelOf(task.algorithm).check(outcome, task),
};
