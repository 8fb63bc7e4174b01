import { arrayOf, typeOf } from '../../data/element.ts';
import type { Buffers, Program } from '../../trace/program.ts';
import type { Trace } from '../../trace/trace.ts';
import { wordsOf } from '../../trace/words.ts';
import { testSource } from '../compact/test-source.ts';
import type { Data, Outcome } from '../model.ts';
import { constants } from '../prelude.ts';
import type { Job, Scene } from '../topic.ts';
import type { RaceOptions } from './model.ts';
import { winnersOf } from './moves.ts';

export type RaceJob = Job<RaceOptions, Data>;
export type RaceScene = Scene<RaceOptions, Data>;

export const WORKGROUP = 64;

export function raceProgram(name: string, source: string, job: RaceJob): Program {
  const { window, options } = job;
  const values = job.data.values.slice(window.start, window.start + window.length);
  const size = Math.min(values.length, WORKGROUP);
  const workgroups = Math.ceil(values.length / size);
  const isByScan = job.algorithm === 'by-scan';

  const buffers: Buffers = { values: wordsOf(values), counter: new Uint32Array(1) };
  if (isByScan) {
    buffers.ranks = new Uint32Array(workgroups * size);
    buffers.starts = new Uint32Array(workgroups);
  }
  const sizes = constants({ N: values.length, WORKGROUP: size, CAP: options.cap });
  const test = testSource(values, { keep: 'lt', operand: options.threshold, invert: false }, 'is_small');
  return {
    kernel: { name, source, prelude: `${sizes}\n${test}` },
    buffers,
    *commands() {
      if (!isByScan) return void (yield { kind: 'dispatch', entry: 'main', workgroups });
      yield { kind: 'dispatch', entry: 'count', workgroups };
      yield { kind: 'dispatch', entry: 'add_up', workgroups: 1 };
      yield { kind: 'dispatch', entry: 'act', workgroups };
    },
  };
}

export function readOutcome(trace: Trace, { data }: RaceJob): Outcome {
  const Typed = arrayOf[typeOf(data.values)];
  return {
    result: new Typed(trace.after.values.slice().buffer),
    columns: { input: new Typed(trace.before.values.slice().buffer) },
    totals: { counter: trace.after.counter[0], winners: winnersOf(trace).size },
  };
}
