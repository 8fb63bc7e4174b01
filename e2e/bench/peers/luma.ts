import { GPUCommandGraph, GPUCompaction, GPUScan, GPUSort } from '@luma.gl/gpgpu/gpu-core';
import { WebGPUDevice } from '@luma.gl/webgpu';
import type { View } from '../../../src/primitives/index.ts';

type Views = Record<string, View>;

export function startLuma(device: GPUDevice, adapter: GPUAdapter) {
  // Its attach() throws, so the device is wrapped directly.
  const luma = new WebGPUDevice({}, device, adapter, device.adapterInfo);

  function compile(Algorithm, views: Views, options = {}) {
    const graph = new GPUCommandGraph(luma);
    const imported = Object.entries(views).map(([id, { buffer, length }]) => {
      const description = { id, byteLength: buffer.size, usage: buffer.usage };
      const handle = graph.importBuffer(description, luma.createBuffer({ ...description, handle: buffer }));
      return [id, graph.createDataView(handle, { format: 'uint32', length })];
    });
    new Algorithm({ ...Object.fromEntries(imported), ...options }).addToGraph(graph);
    const compiled = graph.compile();
    return {
      record: (handle: GPUCommandEncoder) => compiled.encode(luma.createCommandEncoder({ handle }), {}),
      destroy: () => compiled.destroy(),
    };
  }

  return {
    scan: (views: Views) => compile(GPUScan, views, { mode: 'inclusive' }),
    compact: (views: Views) => compile(GPUCompaction, views),
    sortPairs: (views: Views) => compile(GPUSort, views),
  };
}
