import { prune } from '../../cpu/prune.ts';
import type { Data, Outcome, Task } from '../model.ts';
import type { TypeChoice } from '../options.ts';

export type RaceOptions = { threshold: number; cap: number; type: TypeChoice };

export type RaceTask = Task<RaceOptions, Data>;

/** These versions stop counting at the cap. The others count every small value. */
const STOP_AT_CAP = ['check-then-add', 'compare-and-swap'];

export function rightCount({ algorithm, options, data }: RaceTask): number {
  const { attempts } = prune(data.values, options);
  return STOP_AT_CAP.includes(algorithm) ? Math.min(attempts, options.cap) : attempts;
}

export function prunedOutcome({ values, attempts }: ReturnType<typeof prune>, { data }: RaceTask): Outcome {
  return { result: values, columns: { input: data.values }, totals: { attempts } };
}
