import { type Remote, wrap } from 'comlink';
import { KernelError } from '../trace/kernel-error.ts';
import type { Buffers, Executor } from '../trace/program.ts';
import { byOutcome } from './outcomes.ts';
import type { Schedule } from './schedules.ts';
import type { SearchCase, SearchOptions, SearchResult } from './search.ts';
import type { Reply, Service } from './worker.ts';

export interface SimulatorWorker {
  executor(schedule?: Schedule): Executor;
  search<Outcome extends number | string>(
    searched: SearchCase,
    outcomeOf: (buffers: Buffers) => Outcome,
    options?: SearchOptions,
  ): Promise<SearchResult<Outcome>>;
  /** Ends the worker. Work under way rejects with an AbortError, and later work starts a new one. */
  cancel(): void;
}

/** The simulator and its search, off the page's thread. The worker starts when it is first needed. */
export function createSimulatorWorker(): SimulatorWorker {
  let running: { worker: Worker; service: Remote<Service> } | undefined;
  const waiting = new Set<(reason: Error) => void>();

  function stop(reason: Error): void {
    running?.worker.terminate();
    running = undefined;
    for (const reject of waiting) reject(reason);
    waiting.clear();
  }

  function start(): NonNullable<typeof running> {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('error', () =>
      stop(new Error('The simulator could not be loaded. Reload the page.')),
    );
    return { worker, service: wrap<Service>(worker) };
  }

  async function ask<Value>(request: (service: Remote<Service>) => Promise<Reply<Value>>): Promise<Value> {
    const { service } = (running ??= start());
    const reply = await new Promise<Reply<Value>>((resolve, reject) => {
      waiting.add(reject);
      request(service)
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
    if ('fault' in reply) throw new KernelError(reply.fault, reply.diagnostics);
    return reply.value;
  }

  return {
    executor: (schedule) => ({
      origin: 'simulator',
      execute: (...job) => ask((service) => service.simulate(schedule, ...job)),
    }),
    search: async (searched, outcomeOf, options) =>
      byOutcome(await ask((service) => service.searchEndings(searched, options)), outcomeOf),
    cancel: () => stop(new DOMException('The simulation was cancelled.', 'AbortError')),
  };
}
