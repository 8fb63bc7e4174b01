import { createStorage, paddedSize } from '../gpu/buffers.ts';
import { checked } from '../gpu/errors.ts';
import type { Buffers } from '../trace/program.ts';
import type { Memory } from '../wgsl/form.ts';
import type { Launch } from '../wgsl/launch.ts';
import type { Pipeline } from './pipelines.ts';

/** What one binding holds at the start. Past `first` it is zero. */
export interface Resource {
  first: Uint32Array;
  words: number;
}

export function bindingTypeOf({ space, writable }: Memory): GPUBufferBindingType {
  if (space === 'uniform') return 'uniform';
  return writable ? 'storage' : 'read-only-storage';
}

export function resourcesOf({ bindings }: Launch): Resource[] {
  return bindings.map(({ words }) => ({ first: words, words: words.length }));
}

/** The buffers after a launch, given what `submit` gave back for each of its bindings. */
export function buffersAfter(
  { bindings }: Launch,
  before: Buffers,
  results: (Uint32Array | undefined)[],
): Buffers {
  const changed = bindings.flatMap(({ buffer }, index) =>
    results[index] ? [[buffer, results[index].slice()]] : [],
  );
  return { ...before, ...Object.fromEntries(changed) };
}

/** Runs one dispatch, with a resource for each slot, and gives back the contents of the writable ones. */
export async function submit(
  device: GPUDevice,
  { pipeline, layouts, slots }: Pipeline,
  resources: Resource[],
  workgroups: [number, number, number],
): Promise<(Uint32Array | undefined)[]> {
  let total = 0;
  const places = resources.map(({ words }, index) =>
    slots[index].type === 'storage' ? (total += words) - words : undefined,
  );
  const owned: GPUBuffer[] = [];

  function fill({ first, words }: Resource, index: number): GPUBuffer {
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    const buffer =
      slots[index].type === 'uniform'
        ? device.createBuffer({ size: paddedSize(4 * words), usage })
        : createStorage(device, 4 * words);
    owned.push(buffer);
    device.queue.writeBuffer(buffer, 0, first.buffer, first.byteOffset, first.byteLength);
    return buffer;
  }

  function encode(buffers: GPUBuffer[], gathered: GPUBuffer): GPUCommandBuffer {
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    layouts.forEach((layout, index) => {
      // The exact size is bound, not the padded one, or arrayLength would be too large.
      const entries = slots.flatMap(({ group, binding }, slot) =>
        group === index
          ? [{ binding, resource: { buffer: buffers[slot], size: 4 * resources[slot].words } }]
          : [],
      );
      pass.setBindGroup(index, device.createBindGroup({ layout, entries }));
    });
    if (!workgroups.includes(0)) pass.dispatchWorkgroups(...workgroups);
    pass.end();
    places.forEach((place, slot) => {
      if (place !== undefined)
        encoder.copyBufferToBuffer(buffers[slot], 0, gathered, 4 * place, 4 * resources[slot].words);
    });
    return encoder.finish();
  }

  try {
    const gathered = await checked(device, () => {
      const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
      const gathered = device.createBuffer({ size: paddedSize(4 * total), usage });
      owned.push(gathered);
      device.queue.submit([encode(resources.map(fill), gathered)]);
      return gathered;
    });
    await gathered.mapAsync(GPUMapMode.READ).catch((cause) => {
      throw new Error('The GPU device was lost before the kernel was done.', { cause });
    });
    const all = new Uint32Array(gathered.getMappedRange().slice(0));
    return places.map((place, slot) =>
      place === undefined ? undefined : all.subarray(place, place + resources[slot].words),
    );
  } finally {
    for (const buffer of owned) buffer.destroy();
  }
}
