// Bad input, failures of the device, and calls that overlap.
import { randomWords } from '../../benchmark/inputs.ts';
import { maxValues } from '../../gpu/device.ts';
import type { Gpu } from '../../primitives/index.ts';
import { agreeOnAll, agreeOnScan } from './agree.ts';
import { expectNumbers, expectRefusal, expectTrue, listChecks } from './check.ts';

const THREE = Uint32Array.of(3, 0, 7);
const wrong = <T>(value: unknown): T => value as T;

function everyCall(gpu: Gpu, values: Uint32Array): (() => Promise<unknown>)[] {
  return [
    () => gpu.scan(values),
    () => gpu.reduce(values),
    () => gpu.compact(values),
    () => gpu.sort(values),
    () => gpu.prune(values, { threshold: 1, cap: 1 }),
  ];
}

async function expectAllRefused(gpu: Gpu, values: Uint32Array, cause: RegExp): Promise<void> {
  await Promise.all(everyCall(gpu, values).map((call) => expectRefusal(call, cause)));
}

export const CALL_CHECKS = listChecks([
  {
    name: 'bad input is refused with its cause, and the next call works',
    run: async ({ gpu }) => {
      await expectAllRefused(gpu, wrong(Float64Array.of(1)), /or Float32Array, not Float64Array/);
      await expectAllRefused(gpu, wrong([1, 2]), /not Array/);
      await expectAllRefused(gpu, wrong(undefined), /not Undefined/);
      const refusals: [() => unknown, RegExp][] = [
        [() => gpu.scan(Float32Array.of(1, NaN, NaN)), /values\[1\] is NaN/],
        [() => gpu.reduce(Float32Array.of(1, 2, -Infinity)), /values\[2\] is -Infinity/],
        [() => gpu.scan(THREE, { op: wrong('sum') }), /op must be one of add, mul, min, max, but is "sum"/],
        [() => gpu.scan(THREE, { heads: Uint32Array.of(1) }), /heads has 1 entries, but there are 3/],
        [() => gpu.scan(THREE, { heads: wrong(Int32Array.of(1, 0, 0)) }), /heads must be a Uint32Array/],
        [() => gpu.compact(THREE, { keep: wrong('big') }), /keep must be one of/],
        [() => gpu.compact(THREE, { keep: 'lt', operand: wrong('3') }), /operand must be a number/],
        [() => gpu.compact(THREE, { count: 1 }), /count is 1, but 2 values survive/],
        [() => gpu.compact(THREE, { count: 9 }), /count is 9, but 2 values survive/],
        [() => gpu.compact(THREE, { count: -1 }), /count must be a whole number/],
        [() => gpu.sort(THREE, { payload: new Uint32Array(4) }), /payload has 4 values.* 3 keys/],
        [() => gpu.sort(THREE, { payload: new Uint32Array(0) }), /payload has 0 values/],
        [() => gpu.sort(new Uint32Array(0), { payload: THREE }), /payload has 3 values.* 0 keys/],
        [() => gpu.prune(THREE, wrong(undefined)), /threshold must be a number/],
        [() => gpu.prune(THREE, { threshold: 1, cap: 1.5 }), /cap must be a whole number/],
      ];
      for (const [call, cause] of refusals) await expectRefusal(call, cause);
      await agreeOnScan(gpu, THREE);
    },
  },
  {
    name: 'too many values are refused with both numbers',
    run: async ({ gpu }) => {
      const most = maxValues(gpu.device);
      // Only its length is read, so gigabytes need not be allocated.
      const tooMany = Object.defineProperty(new Uint32Array(0), 'length', { value: most + 1 });
      await expectAllRefused(gpu, tooMany, new RegExp(`${most + 1} values.* at most ${most}`));
    },
  },
  {
    name: 'an input is taken as it is at the call, and is never changed',
    run: async ({ gpu }) => {
      const whole = Uint32Array.of(99, 7, 0, 3, 99);
      const part = whole.subarray(1, 4);
      await Promise.all(everyCall(gpu, part).map((call) => call()));
      expectNumbers('input', whole, [99, 7, 0, 3, 99]);
      const sums = gpu.scan(part);
      whole.fill(0);
      expectNumbers('scan', await sums, [7, 7, 10]);
    },
  },
  {
    name: 'concurrent calls of growing sizes, with a refused one among them',
    run: async ({ small: { gpu, tiles } }) => {
      const lengths = [5, 3 * tiles.tree + 1, 0, 12 * tiles.tree + 2, tiles.tree];
      await Promise.all(
        lengths.flatMap((length, seed) => [
          agreeOnAll(gpu, randomWords(length, seed + 1)),
          expectRefusal(() => gpu.compact(THREE, { count: 3 }), /count is 3/),
        ]),
      );
    },
  },
  {
    name: 'a dispatch that WebGPU rejects gives an error, and no zeros',
    run: async ({ tuned, gpu: healthy }) => {
      // Tiles this large need more workgroup memory than any device has.
      const { gpu } = tuned({ treeRows: 256 });
      const refused = () => expectRefusal(() => gpu.scan(THREE, { op: 'max' }), /rejected the work/);
      await Promise.all([refused(), agreeOnScan(healthy, THREE), refused()]);
      gpu.destroy();
    },
  },
  {
    name: 'calls under way and after destroy are refused, and a shared device lives on',
    run: async ({ tuned, gpu: other }) => {
      const { gpu } = tuned({});
      const underWay = expectRefusal(() => gpu.reduce(THREE), /was destroyed/);
      gpu.destroy();
      await underWay;
      await expectAllRefused(gpu, THREE, /was destroyed/);
      expectTrue((await other.reduce(THREE)) === 10, 'The device did not outlive the gpu.');
    },
  },
  {
    name: 'a lost device is named, during a call and after it',
    run: async ({ onSpareDevice }) => {
      const { gpu } = await onSpareDevice();
      const underWay = expectRefusal(() => gpu.reduce(THREE), /device was lost/);
      gpu.device.destroy();
      await Promise.all([underWay, expectRefusal(() => gpu.reduce(THREE), /device was lost/)]);
      await gpu.device.lost;
      await expectAllRefused(gpu, THREE, /device was lost/);
    },
  },
]);
