import type { Executor, Program } from './program.ts';
import type { KernelShape, Trace } from './trace.ts';

const MAX_COMMANDS = 2000;

/** Runs a program to its end, or to where a hand-made schedule stops. */
export async function runProgram(program: Program, executor: Executor, signal?: AbortSignal): Promise<Trace> {
  const { kernel } = program;
  const records: Trace['records'] = [];
  let shape: KernelShape = { variables: [], sites: [] };
  let buffers = program.buffers;

  const commands = program.commands();
  for (let next = commands.next(); !next.done; next = commands.next(buffers)) {
    signal?.throwIfAborted();
    if (records.length === MAX_COMMANDS) {
      throw new Error(`${kernel.name} was still not done after ${MAX_COMMANDS} passes.`);
    }
    const command = next.value;
    if (command.kind === 'host') {
      buffers = { ...buffers, ...command.uploads };
      records.push({ ...command, after: buffers });
      continue;
    }
    const execution = await executor.execute(kernel, command, buffers);
    ({ shape, buffers } = execution);
    records.push({ ...command, ...execution.log, after: buffers });
    if (execution.log.unfinished) break;
  }
  return { origin: executor.origin, kernel, shape, before: program.buffers, records, after: buffers };
}
