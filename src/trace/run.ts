import type { Buffers, Command, Executor, Program } from './program.ts';
import type { KernelShape, Trace } from './trace.ts';

const MAX_COMMANDS = 2000;

/** Yields each command with the buffers that it meets, uploads included, and takes the buffers that it leaves. */
export function* walkProgram(
  program: Program,
): Generator<{ command: Command; buffers: Buffers }, Buffers, Buffers> {
  let { buffers } = program;
  const commands = program.commands();
  for (let next = commands.next(), count = 0; !next.done; next = commands.next(buffers), count++) {
    if (count === MAX_COMMANDS) {
      throw new Error(`${program.kernel.name} was still not done after ${MAX_COMMANDS} passes.`);
    }
    const command = next.value;
    buffers = yield {
      command,
      buffers: command.kind === 'host' ? { ...buffers, ...command.uploads } : buffers,
    };
  }
  return buffers;
}

/** Runs a program to its end, or to where a hand-made schedule stops. */
export async function runProgram(program: Program, executor: Executor, signal?: AbortSignal): Promise<Trace> {
  const { kernel } = program;
  const records: Trace['records'] = [];
  let shape: KernelShape = { variables: [], sites: [] };
  let after = program.buffers;
  let picksMade = 0;

  const walk = walkProgram(program);
  for (let next = walk.next(); !next.done; next = walk.next(after)) {
    signal?.throwIfAborted();
    const { command, buffers } = next.value;
    if (command.kind === 'host') {
      after = buffers;
      records.push({ ...command, after });
      continue;
    }
    const execution = await executor.execute(kernel, command, buffers, picksMade);
    ({ shape, buffers: after } = execution);
    picksMade += execution.log.picks?.length ?? 0;
    records.push({ ...command, ...execution.log, after });
    if (execution.log.unfinished) break;
  }
  return { origin: executor.origin, kernel, shape, before: program.buffers, records, after };
}
