import type { Buffers, Dispatch, Kernel, Program } from '../trace/program.ts';
import { walkProgram } from '../trace/run.ts';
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
  dispatch: Dispatch,
  buffers: Buffers,
): Promise<Buffers> {
  if (!caches.has(device)) caches.set(device, createRecent(CACHED));
  const launch = planLaunch(kernel, dispatch, buffers, Infinity);
  const pipeline = await caches.get(device)!(`${dispatch.entry} ${kernelKey(kernel)}`, async () => {
    const slots = launch.bindings.map(({ memory }) => ({ ...memory.slot!, type: bindingTypeOf(memory) }));
    return createPipeline(device, await compileOriginal(device, kernel), dispatch.entry, slots);
  });
  return buffersAfter(
    launch,
    buffers,
    await submit(device, pipeline, resourcesOf(launch), launch.workgroups),
  );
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
      command.kind === 'host' ? buffers : await dispatchPlain(device, program.kernel, command, buffers),
    );
  }
  return next.value;
}
