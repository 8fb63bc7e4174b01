import type { Buffers, Dispatch, Kernel, Program } from '../trace/program.ts';
import { walkProgram } from '../trace/walk.ts';
import { kernelKey } from '../wgsl/kernel.ts';
import { planLaunch } from '../wgsl/launch.ts';
import { createRecent } from '../wgsl/recent.ts';
import { compileOriginal, createPipeline, type Pipeline } from './pipelines.ts';
import { bindingTypeOf, buffersAfter, resourcesOf, submit } from './submit.ts';

const CACHED = 16;
const caches = new WeakMap<GPUDevice, ReturnType<typeof createRecent<Promise<Pipeline>>>>();

async function dispatchPlain(
  device: GPUDevice,
  kernel: Kernel,
  dispatches: Dispatch[],
  buffers: Buffers,
): Promise<Buffers> {
  if (!caches.has(device)) caches.set(device, createRecent(CACHED));
  const launches = dispatches.map((dispatch) => planLaunch(kernel, dispatch, buffers, Infinity));
  const works = launches.map(async (launch) => {
    const { entry, bindings, workgroups } = launch;
    const pipeline = await caches.get(device)!(`${entry.name} ${kernelKey(kernel)}`, async () => {
      const slots = bindings.map(({ memory }) => ({ ...memory.slot!, type: bindingTypeOf(memory) }));
      return createPipeline(device, await compileOriginal(device, kernel), entry.name, slots);
    });
    return { pipeline, resources: resourcesOf(launch), workgroups };
  });
  const results = await submit(device, await Promise.all(works));
  return launches.reduce((before, launch, index) => buffersAfter(launch, before, results[index]), buffers);
}

/**
 * Runs a program with its kernel exactly as written, and gives the buffers at the end.
 * Its loops have no budget, so this is not for a kernel that a user edited.
 */
export async function runPlain(device: GPUDevice, program: Program): Promise<Buffers> {
  const walk = walkProgram(program);
  let next = walk.next();
  while (!next.done) {
    const { command, buffers } = next.value;
    next = walk.next(
      Array.isArray(command) ? await dispatchPlain(device, program.kernel, command, buffers) : buffers,
    );
  }
  return next.value;
}
