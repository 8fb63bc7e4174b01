import type { Executor, Kernel } from '../trace/program.ts';
import { outOfTurns, type Position, tooMuchToTrace } from '../wgsl/errors.ts';
import { readEvents } from '../wgsl/events.ts';
import type { Entry } from '../wgsl/form.ts';
import { kernelKey, typeIfValid } from '../wgsl/kernel.ts';
import { type Launch, planLaunch } from '../wgsl/launch.ts';
import { LIMITS, turnBudget } from '../wgsl/limits.ts';
import { createRecent } from '../wgsl/recent.ts';
import { requireSameBarriers } from './barriers.ts';
import { instrument } from './instrument.ts';
import { compileInstrumented, compileOriginal, createPipeline, type Pipeline } from './pipelines.ts';
import { capacitiesFor, layOutSlices, readSlices } from './slices.ts';
import { bindingTypeOf, buffersAfter, resourcesOf, submit } from './submit.ts';

export { runPlain } from './plain.ts';

const CACHED = 32;
const MOST_AHEAD = 5;

/** Under a race the next run may need more than the last one measured, so each try leaves more room. */
const SLACKS = [1.25, 1.25, 2, 4, 8];

async function prepare(device: GPUDevice, entry: Entry): Promise<Pipeline & { loops: Position[] }> {
  const { code, loops } = instrument(entry);
  const types = ['storage' as const, ...entry.memories.filter(({ slot }) => slot).map(bindingTypeOf)];
  const slots = types.map((type, binding) => ({ group: 0, binding, type }));
  return { ...(await createPipeline(device, await compileInstrumented(device, code), 'main', slots)), loops };
}

/** The executor that runs kernels on WebGPU, made to log all that they do. */
export function createRecorder(device: GPUDevice): Executor {
  const originals = createRecent<Promise<GPUShaderModule>>(CACHED);
  const pipelines = createRecent<ReturnType<typeof prepare>>(CACHED);
  // By name, not by text: after an edit or with new input, the last need is still the best guess.
  const needs = createRecent<{ words?: number[] }>(CACHED);

  const pipelineOf = (kernel: Kernel, entry: Entry): ReturnType<typeof prepare> =>
    pipelines(`${entry.name} ${kernelKey(kernel)}`, () => prepare(device, entry));

  /**
   * Compiling is most of the wait for a new length or an edit, so all of it starts at once. A fault that shows
   * here shows again when its entry point runs, and after those of the original text.
   */
  function compileAll(kernel: Kernel): Promise<GPUShaderModule> {
    const original = compileOriginal(device, kernel);
    for (const entry of typeIfValid(kernel)?.entries.slice(0, MOST_AHEAD) ?? [])
      void pipelineOf(kernel, entry);
    return original;
  }

  async function record(kernel: Kernel, launch: Launch) {
    const { entry, threads, workgroups } = launch;
    const pipeline = await pipelineOf(kernel, entry);
    const last = needs(`${entry.name} ${kernel.name}`, () => ({}));
    for (const slack of SLACKS) {
      const slices = layOutSlices(capacitiesFor(threads, last.words, slack));
      const resources = [{ first: slices.starts, words: slices.words }, ...resourcesOf(launch)];
      const [log, ...results] = await submit(device, pipeline, resources, workgroups);
      const { needed, logs, stuckLoop } = readSlices(slices, log!);
      if (stuckLoop !== undefined) throw outOfTurns(pipeline.loops[stuckLoop], turnBudget(threads));
      if (needed.reduce((sum, words) => sum + words, 0) > LIMITS.logWords) break;
      last.words = needed;
      if (logs) return { logs, results };
    }
    throw tooMuchToTrace(entry.position);
  }

  return {
    origin: device.adapterInfo.isFallbackAdapter ? 'software' : 'gpu',
    async execute(kernel, dispatch, buffers) {
      await originals(kernelKey(kernel), () => compileAll(kernel));
      const launch = planLaunch(kernel, dispatch, buffers);
      const { shape, workgroupSize, workgroupCount } = launch;
      const { logs, results } = await record(kernel, launch);
      const events = readEvents(
        launch,
        logs.map((words) => ({ words })),
      );
      const log = { workgroupSize, workgroupCount, events };
      requireSameBarriers(shape, log);
      return { shape, log, buffers: buffersAfter(launch, buffers, results) };
    },
  };
}
