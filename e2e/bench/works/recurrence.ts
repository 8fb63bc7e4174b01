import { randomFloats } from '../../../src/benchmark/inputs.ts';
import { recurrence as solveOnCpu } from '../../../src/cpu/recurrence.ts';
import type { Work } from '../kit.ts';

/** The steps in each series. "random" is one series. */
const SHAPES = {
  'series of 8': 8,
  'series of 64': 64,
  'series of 512': 512,
  'series of 4096': 2 ** 12,
  'series of 8192': 2 ** 13,
  'series of 65536': 2 ** 16,
};

const TOLERANCE = 1e-5;

export const recurrence: Work = {
  name: 'recurrence',
  skews: Object.keys(SHAPES),
  prepare(kit, n, kind) {
    const series = n / Math.min(n, SHAPES[kind as keyof typeof SHAPES] ?? n);
    const [a, b, x0] = [n, n, series].map((length, seed) => randomFloats(length, seed + 1));
    const expected = solveOnCpu({ a, b, x0 });
    const inputs = { a: kit.upload(a, 'f32'), b: kit.upload(b, 'f32'), x0: kit.upload(x0, 'f32') };
    // These kernels use no subgroups, so there is one path.
    return {
      upsweep() {
        const output = kit.allocate(n, 'f32');
        return {
          record: (encoder) => kit.gpus.upsweep.encode.recurrence(encoder, { ...inputs, output }),
          async verify() {
            const found = new Float32Array((await kit.read(output, n)).buffer);
            return expected.every((value, index) => Math.abs(found[index] - value) <= TOLERANCE);
          },
        };
      },
    };
  },
};
