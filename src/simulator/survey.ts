// Which cells are contended is learned by running. The trial runs do not depend on the schedule that was asked
// for, so a list of picks means the same however far it is taken.
import { KernelError } from '../trace/kernel-error.ts';
import type { Code } from './assemble.ts';
import type { Contended } from './contention.ts';
import { Machine } from './machine.ts';
import { type Picker, randomPicker, roundRobin, runPicked } from './schedules.ts';

export interface Survey {
  contended: Contended;
  /** Where nothing is contended, every order goes as this run did, or fails as it did. */
  only?: Machine | KernelError;
}

const ROUNDS = 4;

/** Gives the error of a run that went over its budget, which under another schedule it may not. */
export function tryRun(machine: Machine, pick: Picker): KernelError | undefined {
  try {
    runPicked(machine, pick);
  } catch (error) {
    if (error instanceof KernelError && error.fault === 'budget') return error;
    throw error;
  }
}

export function survey(code: Code): Survey {
  const contended = new Set<number>();

  function trial(stopsAt: Contended | 'all', pick: Picker): Machine | KernelError {
    const machine = new Machine(code, stopsAt);
    const failure = tryRun(machine, pick);
    for (const cell of machine.watch.found) contended.add(cell);
    return failure ?? machine;
  }

  let first = trial(contended, roundRobin());
  // A thread may only have been waiting for one that had no turn yet.
  if (first instanceof KernelError) first = trial('all', roundRobin());
  if (contended.size === 0) return { contended, only: first };
  if (first instanceof KernelError) return { contended };

  for (let round = 0, known = 0; round < ROUNDS && known < contended.size; round++) {
    known = contended.size;
    const lastFirst: Picker = (runnable) => runnable.at(-1);
    for (const pick of [roundRobin(), lastFirst, randomPicker(round)]) trial(contended, pick);
  }
  return { contended };
}
