import { expect, test } from 'vitest';
import { readSavedWork, writeSavedWork } from './saved-work.ts';

const graph = {
  vertices: 3,
  from: Uint32Array.of(0, 1, 2),
  to: Uint32Array.of(1, 2, 0),
  weights: Int32Array.of(-4, 5, 6),
  notes: [],
  names: ['Ås', '=B', '<c>'],
  base: 0,
};
const work = {
  address: '#/sort?v=1&step=3',
  inputs: {
    graph: { label: 'roads.gr', input: { graph } },
    values: {
      label: 'ü.npy',
      input: { numbers: Float64Array.of(9, -0, NaN, 0.1, 7).subarray(1), shape: [2, 2] },
    },
    heads: { label: 'Typed text', input: { text: '1 0\n0' } },
  },
};

test('every kind of input comes back as it was saved', async () => {
  expect(await readSavedWork(writeSavedWork(work))).toEqual(work);
});

test('a file of version 1 opens', async () => {
  const json =
    '{"address":"#/scan?v=1","inputs":{"values":{"label":"a","input":{"numbers":{"array":"Float64Array","start":0,"length":1}}}}}';
  const file = new Blob([`Upsweep 1 ${json.length}\n`, json, Uint8Array.of(0, 0, 0, 0, 0, 0, 0xf8, 0x3f)]);
  expect((await readSavedWork(file)).inputs.values.input).toEqual({ numbers: Float64Array.of(1.5) });
});

test('a file that is cut off anywhere is refused', async () => {
  const file = writeSavedWork(work);
  for (let length = 0; length < file.size; length += 3)
    await expect(readSavedWork(file.slice(0, length))).rejects.toThrow(/cut off|not saved by Upsweep/);
});

test('a file from a later release says so', async () => {
  await expect(readSavedWork(new Blob(['Upsweep 2 2\n{}']))).rejects.toThrow('has version 2');
});
