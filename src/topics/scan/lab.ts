import type { Lab } from '../lab.ts';
import { typed } from '../topic.ts';
import { model } from './model.ts';
import { readOutput } from './program.ts';
import type { ScanData, ScanOptions } from './task.ts';

export const scanLab: Lab<ScanOptions, ScanData> = {
  preset: {
    title: 'Four values, by hand',
    inputs: { values: typed('3 1 7 2'), heads: typed('1 0 0 0') },
    extras: { schedule: 'picks' },
  },
  measures: 'Wrong results',
  measure: (after, job) => model.check(readOutput({ after }, job), job).wrong.length,
  expected: () => 0,
};
