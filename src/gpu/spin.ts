import code from '../../shaders/benchmark/spin.wgsl?raw';
import { createStorage } from './buffers.ts';
import { checked } from './errors.ts';

const DISPATCH_MS = 20;
const GROUPS_IN_ROW = 16;

/** Keeps the GPU busy until a time of `performance.now()`. Repeats of short work would leave it mostly idle. */
export async function spinUntil(device: GPUDevice, until: number, signal?: AbortSignal): Promise<void> {
  const module = device.createShaderModule({ code });
  const pipeline = await device.createComputePipelineAsync({ layout: 'auto', compute: { module } });
  const sink = createStorage(device, 4, 'spin');
  const entries = [{ binding: 0, resource: { buffer: sink } }];
  const bindings = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  for (let rows = 1; performance.now() < until && !signal?.aborted;) {
    const start = performance.now();
    await checked(device, () => {
      const encoder = device.createCommandEncoder();
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindings);
      pass.dispatchWorkgroups(GROUPS_IN_ROW, rows);
      pass.end();
      device.queue.submit([encoder.finish()]);
      return device.queue.onSubmittedWorkDone();
    });
    if (performance.now() - start < DISPATCH_MS) {
      rows = Math.min(3 * rows, device.limits.maxComputeWorkgroupsPerDimension);
    }
  }
  sink.destroy();
}
