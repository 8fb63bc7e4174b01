import starter from '../../../shaders/teaching/blank/blank.wgsl?raw';
import { plural } from '../../stage/sentence.ts';
import type { Option } from '../options.ts';
import { plainly } from '../plain/plainly.ts';
import { type Topic, typed } from '../topic.ts';
import { type BlankData, type BlankOptions, MOST_CELLS, noReference } from './model.ts';
import { blankProgram, readLastBuffer } from './program.ts';

function workgroups(axis: string, initial: number): Option<number, BlankOptions> {
  return { kind: 'number', label: `Workgroups in ${axis}`, initial, min: 1, max: 256, whole: true };
}

export const topic: Topic<BlankOptions, BlankData> = {
  id: 'blank',
  algorithms: [
    {
      id: 'blank',
      title: 'Blank kernel',
      scaffold: { starter },
      program: blankProgram,
      outcome: readLastBuffer,
      ...plainly,
    },
  ],
  options: {
    x: workgroups('x', 2),
    y: workgroups('y', 1),
    z: workgroups('z', 1),
    cells: {
      kind: 'number',
      label: 'Cells in an array of zeros (0: as in the first buffer)',
      initial: 0,
      min: 0,
      max: MOST_CELLS,
      whole: true,
    },
  },
  summary: ({ x, y, z }) =>
    `dispatch ${y * z === 1 ? plural(x, 'workgroup') : `${x} × ${y} × ${z} workgroups`}`,
  roles: () => [{ id: 'values', label: 'Values' }],
  presets: [{ title: 'Seven values', inputs: { values: typed('3 1 7 0 4 1 6') } }],
  limits: () => ({ whole: MOST_CELLS, window: MOST_CELLS }),
  solveOnGpu: noReference,
  describeWindow: noReference,
};
