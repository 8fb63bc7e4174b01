import { shortNumber } from '../../stage/number.ts';
import { TRACE_LIMIT } from '../topic.ts';
import { blockOf, type RecurrenceJob } from './block.ts';
import type { RecurrenceTask } from './model.ts';

/** With x0 in front, these fill a tree of eight leaves. */
const FIRST_STEPS = 7;
const FIRST_SERIES = 3;

export function traceLimit({ algorithm, options, data: { steps } }: RecurrenceTask): number {
  if (algorithm !== 'pair-scan' || options.tree !== 'hillis-steele') return TRACE_LIMIT;
  // Hillis–Steele takes a thread for each pair, and a series has one more pair than steps.
  return Math.floor(TRACE_LIMIT / (steps + 1)) * steps || TRACE_LIMIT - 1;
}

export function firstWindow({ algorithm, data: { steps, x0 } }: RecurrenceTask): number {
  const showsSeveral = x0.length > 1 && FIRST_SERIES * steps <= TRACE_LIMIT && algorithm !== 'pair-scan';
  return showsSeveral ? FIRST_SERIES * steps : FIRST_STEPS;
}

export function describeStart(job: RecurrenceJob): string {
  const { firstTime, x0 } = blockOf(job);
  return firstTime > 0 ? `${shortNumber(x0[0])} is carried in from before it.` : 'It starts from x0.';
}
