import { PrefixSum } from 'three/addons/gpgpu/PrefixSum.js';
import { StorageBufferAttribute, WebGPURenderer } from 'three/webgpu';

/** three.js makes and submits its own encoders. This sends their passes into the timed one. */
function divert(device: GPUDevice, encoder: GPUCommandEncoder, work: () => void) {
  const beginComputePass = encoder.beginComputePass.bind(encoder);
  Object.assign(device, { createCommandEncoder: () => ({ beginComputePass, finish() {} }) });
  Object.assign(device.queue, { submit() {} });
  try {
    work();
  } finally {
    Reflect.deleteProperty(device, 'createCommandEncoder');
    Reflect.deleteProperty(device.queue, 'submit');
  }
}

export async function startThree(device: GPUDevice) {
  const renderer = await new WebGPURenderer({ device }).init();
  return {
    scan(values: Uint32Array) {
      const [input, output] = [values, new Uint32Array(values.length)].map(
        (array) => new StorageBufferAttribute(array, 1),
      );
      const sum = new PrefixSum(input, { outputAttribute: output, workgroupSize: 256 });
      return {
        record: (encoder: GPUCommandEncoder) => divert(device, encoder, () => sum.compute(renderer)),
        output: () => renderer.backend.get(output),
        destroy: () => sum.dispose(),
      };
    },
  };
}
