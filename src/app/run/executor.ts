import type { SimulatorWorker } from '../../simulator/in-worker.ts';
import { KernelError } from '../../trace/kernel-error.ts';
import type { Executor } from '../../trace/program.ts';
import type { Place } from '../place/place.ts';
import { connect } from './device.ts';
import { readSchedule } from './schedule.ts';

let worker: SimulatorWorker | undefined;

/** The GPU, unless there is none or the place asks for the simulator. Only the simulator can keep a schedule. */
export async function executorFor({ extras }: Pick<Place, 'extras'>): Promise<Executor> {
  const wantsSimulator = extras.executor === 'simulator' || extras.schedule !== undefined;
  const connection = wantsSimulator ? undefined : await connect();
  if (connection) return connection.recorder();

  const schedule = readSchedule(extras.schedule);
  const { createSimulatorWorker } = await import('../../simulator/in-worker.ts');
  worker ??= createSimulatorWorker();
  const simulator = worker.executor(schedule);
  if (schedule.kind !== 'picks') return simulator;

  // Picks that were made for another input may name a thread that cannot go. The run then waits at its start.
  const unstarted = worker.executor({ kind: 'picks', picks: [] });
  return {
    ...simulator,
    execute: (...job) =>
      simulator.execute(...job).catch((error) => {
        if (error instanceof KernelError) throw error;
        return unstarted.execute(...job);
      }),
  };
}
