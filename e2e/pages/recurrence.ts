import fc from 'fast-check';
import { createStorage, readBack, upload } from '../../src/gpu/buffers.ts';
import { requestDevice } from '../../src/gpu/device.ts';
import { checked } from '../../src/gpu/errors.ts';
import { createGpu } from '../../src/primitives/index.ts';
import { errorOf, seededSeries, seriesWithGrowth } from '../../src/self-test/library/recurrence.ts';

const ready = requestDevice().then((device) => createGpu({ device }));

const floats = ({ a, b, x0 }) => ({
  a: Float32Array.from(a),
  b: Float32Array.from(b),
  x0: Float32Array.from(x0),
});

export async function solve(input) {
  return [...(await (await ready).recurrence(floats(input)))];
}

export async function refusalOf(input, replaced = {}) {
  return (await ready).recurrence({ ...floats(input), ...replaced }).then(
    () => 'accepted',
    (error) => error.message,
  );
}

export async function errorOnShape(...shape) {
  const input = seededSeries(...shape);
  return errorOf(await (await ready).recurrence(input), input);
}

export async function checkRandomShapes(numRuns) {
  const short = fc.tuple(fc.integer({ min: 1, max: 600 }), fc.integer({ min: 1, max: 70 }));
  const long = fc.tuple(fc.integer({ min: 1, max: 6 }), fc.integer({ min: 200, max: 6000 }));
  const kinds = fc.constantFrom('exact', 'fading');
  const property = fc.asyncProperty(kinds, fc.oneof(short, long), fc.nat(), async (kind, shape, seed) => {
    return (await errorOnShape(kind, ...shape, seed)) < 1e-5;
  });
  const details = await fc.check(property, { seed: 6, numRuns });
  return fc.defaultReportMessage(details) ?? `${details.numRuns} agree`;
}

export async function errorWithGrowth(steps, { from, to, factor }) {
  const input = seriesWithGrowth(steps, from, to, factor);
  return errorOf(await (await ready).recurrence(input), input);
}

export async function repeatsItsBits(series, steps) {
  const input = seededSeries('fading', series, steps);
  const gpu = await ready;
  const [first, second] = await Promise.all([gpu.recurrence(input), gpu.recurrence(input)]);
  return first.every((value, at) => value === second[at]);
}

/** Records over buffers of `capacity` values, of which a count on the GPU says how many are live. */
export async function encodeCounted(series, steps, capacity) {
  const { device, encode } = await ready;
  const input = seededSeries('exact', series, steps);
  const viewOf = (values, max) => {
    const buffer = createStorage(device, 256 + max * 4);
    device.queue.writeBuffer(buffer, 256, new Float32Array(max).fill(77));
    device.queue.writeBuffer(buffer, 256, values);
    return { buffer, offset: 256, type: 'f32', length: max };
  };
  const length = { buffer: upload(device, Uint32Array.of(series * steps)), max: capacity };
  const output = viewOf(new Float32Array(), capacity);
  await checked(device, () => {
    const encoder = device.createCommandEncoder();
    const a = { ...viewOf(input.a, capacity), length };
    encode.recurrence(encoder, { a, b: viewOf(input.b, capacity), x0: viewOf(input.x0, series), output });
    device.queue.submit([encoder.finish()]);
  });
  const values = new Float32Array(await readBack(device, output.buffer, capacity * 4, 256));
  const keepsTail = values.subarray(series * steps).every((value) => value === 77);
  return { error: errorOf(values.subarray(0, series * steps), input), keepsTail };
}

export async function refusalInPlace() {
  const { device, encode } = await ready;
  const [a, b, x0] = [4, 4, 1].map((length) => ({ buffer: createStorage(device, 16), type: 'f32', length }));
  return checked(device, () =>
    encode.recurrence(device.createCommandEncoder(), { a, b, x0, output: b }),
  ).catch((error) => error.message);
}
