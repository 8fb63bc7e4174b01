import element from '../../../shaders/benchmark/element.wgsl?raw';
import grid from '../../../shaders/tuned/common/grid.wgsl?raw';
import { THREADS } from '../../primitives/context.ts';
import type { View } from '../../primitives/index.ts';
import { bindingOf } from '../../primitives/views.ts';
import type { Job, GpuPlan } from '../job.ts';
import type { Rig } from '../rig.ts';
import { uploadInputs, type Way } from '../trials.ts';

export interface Contender {
  title: string;
  way: Way;
}

export interface Question {
  title: string;
  /** What is compared, and what to keep in mind. */
  about: string;
  job: Job;
  /** Where the question names its size. Otherwise it is the largest that stays quick. */
  size?: number;
  contenders: Record<string, Contender>;
  /** The matches that answer it: two contenders by id, each with its name in a sentence. */
  matches: Record<string, string>[];
}

/** A way on the GPU, with the task's inputs already there. */
export function resident(plan: (rig: Rig, views: View[], length: number) => GpuPlan): Way {
  return { side: 'gpu', start: (task, rig) => plan(rig, uploadInputs(task, rig), task.inputs[0].length) };
}

interface Launch {
  length: number;
  /** Unless there is one for each element. */
  threads?: number;
  argument?: number;
  /** Input, output and a third, as far as the kernel uses them. */
  views: (View | undefined)[];
}

/** One of the textbook kernels in shaders/benchmark. */
export function kernel(
  source: string,
  entryPoint: string,
): (rig: Rig, encoder: GPUCommandEncoder, launch: Launch) => void {
  const compiled = { name: entryPoint, entryPoint, sources: [source, element, grid] };
  return ({ context }, encoder, { length, threads = length, argument = 0, views }) => {
    const bindings = [
      context.params(encoder, length, [argument]),
      ...views.map((view) => view && bindingOf(view)),
    ];
    context.dispatch(encoder, compiled, Math.ceil(threads / THREADS), bindings);
  };
}
