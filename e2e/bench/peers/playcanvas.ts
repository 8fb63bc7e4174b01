import * as pc from 'playcanvas';

export async function startPlayCanvas() {
  const graphics = await pc.createGraphicsDevice(document.createElement('canvas'), {
    deviceTypes: ['webgpu'],
  });
  const device: GPUDevice = graphics.wgpu;
  if (!device) throw new Error('The browser found no WebGPU adapter.');

  function storage(words: Uint32Array) {
    const buffer = new pc.StorageBuffer(graphics, words.byteLength, pc.BUFFERUSAGE_COPY_DST);
    buffer.write(0, words);
    return buffer;
  }

  function sortPairs(kind: 'onesweep' | 'portable', keys: Uint32Array, values: Uint32Array) {
    const sorter = new pc.ComputeRadixSort(graphics, {
      kind: kind === 'onesweep' ? pc.RADIX_SORT_ONESWEEP : pc.RADIX_SORT_PORTABLE,
    });
    const inputs = [storage(keys), storage(values)];
    return {
      record(encoder: GPUCommandEncoder) {
        graphics.commandEncoder = encoder;
        sorter.sort(inputs[0], keys.length, 32, inputs[1]);
      },
      // Its uniforms are uploaded by its own submit.
      submit: () => graphics.submit(),
      outputs: () => [sorter.sortedKeys.impl, sorter.sortedIndices.impl],
      destroy: () => [sorter, ...inputs].forEach((owner) => owner.destroy()),
    };
  }

  const hasOneSweep = device.adapterInfo.vendor === 'nvidia' && device.features.has('subgroups');
  return { device, adapter: graphics.gpuAdapter, hasOneSweep, sortPairs };
}
