import { KernelError } from '../trace/kernel-error.ts';
import type { Buffers, Dispatch, Execution, Executor, Kernel } from '../trace/program.ts';
import type { ThreadLog } from '../trace/trace.ts';
import { readEvents } from '../wgsl/events.ts';
import { planLaunch } from '../wgsl/launch.ts';
import { assemble, type Code } from './assemble.ts';
import { Machine } from './machine.ts';
import { pickerFor, runLockstep, runPicked, type Schedule } from './schedules.ts';
import { survey } from './survey.ts';

export type { Schedule };

/** The executor that runs kernels on the CPU, on the thread that calls it. */
export function createSimulator(schedule?: Schedule): Executor {
  return { origin: 'simulator', execute: async (...job) => simulate(schedule, ...job) };
}

export function simulate(
  schedule: Schedule | undefined,
  kernel: Kernel,
  dispatch: Dispatch,
  buffers: Buffers,
  picksMade = 0,
): Execution {
  const launch = planLaunch(kernel, dispatch, buffers);
  if (schedule?.kind === 'lockstep') schedule = { giveUpAfterTurns: dispatch.lockstepPatience, ...schedule };
  const machine = run(assemble(launch), schedule ?? { kind: 'round-robin' }, picksMade);
  return { shape: launch.shape, log: logOf(machine), buffers: { ...buffers, ...machine.buffers() } };
}

function run(code: Code, schedule: Schedule, picksMade: number): Machine {
  const { contended, only } = survey(code);
  if (only && schedule.giveUpAfterTurns === undefined) {
    if (only instanceof KernelError) throw only;
    if (schedule.kind !== 'lockstep') return only;
  }
  const extra = schedule.kind === 'picks' ? schedule.contended?.[code.launch.entry.name] : undefined;
  const machine = new Machine(code, new Set([...contended, ...(extra ?? [])]));
  machine.patience = schedule.giveUpAfterTurns ?? Infinity;
  if (schedule.kind === 'lockstep') runLockstep(machine);
  else runPicked(machine, pickerFor(schedule, picksMade));
  return machine;
}

function logOf({ code: { launch }, threads, history, picks, pickTimes, spinning }: Machine): ThreadLog {
  const events = readEvents(
    launch,
    threads.map(({ log, state, events }) => ({
      words: log,
      stoppedAfter: state === 'done' ? undefined : events,
    })),
  );
  let total = 0;
  const nextEvent = threads.map(({ events }) => (total += events) - events);
  const { workgroupSize, workgroupCount } = launch;
  const order = history.map((id) => nextEvent[id]++);
  const picked = pickTimes.map((time) => order[time]);
  const log: ThreadLog = { workgroupSize, workgroupCount, events, order, picks, picked };

  const runnable = threads.filter(({ state }) => state === 'active').map(({ id }) => id);
  if (runnable.length > 0)
    log.unfinished = spinning ? { runnable, spinningLine: spinning.line } : { runnable };
  return log;
}
