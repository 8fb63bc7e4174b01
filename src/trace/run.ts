import type { Buffers, Dispatch, Executor, HostEvent, Program } from './program.ts';
import type { KernelShape, Trace } from './trace.ts';

const MAX_COMMANDS = 2000;

/** Yields each command with the buffers that it meets, uploads included, and takes the buffers that it leaves. */
export function* walkProgram(
  program: Program,
): Generator<{ command: Dispatch[] | HostEvent; buffers: Buffers }, Buffers, Buffers> {
  let { buffers } = program;
  const commands = program.commands();
  for (let next = commands.next(), count = 0; !next.done; next = commands.next(buffers), count++) {
    if (count === MAX_COMMANDS) {
      throw new Error(`${program.kernel.name} was still not done after ${MAX_COMMANDS} passes.`);
    }
    const command = next.value;
    if (Array.isArray(command)) buffers = command.length > 0 ? yield { command, buffers } : buffers;
    else if (command.kind === 'dispatch') buffers = yield { command: [command], buffers };
    else buffers = yield { command, buffers: { ...buffers, ...command.uploads } };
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

  /** Says whether all came to their end. */
  async function dispatchAll(dispatches: Dispatch[]): Promise<boolean> {
    const together = await executor.executeAll?.(kernel, dispatches, after);
    for (const [index, dispatch] of dispatches.entries()) {
      signal?.throwIfAborted();
      const execution = together?.[index] ?? (await executor.execute(kernel, dispatch, after, picksMade));
      ({ shape, buffers: after } = execution);
      picksMade += execution.log.picks?.length ?? 0;
      records.push({ ...dispatch, ...execution.log, after });
      if (execution.log.unfinished) return false;
    }
    return true;
  }

  const walk = walkProgram(program);
  for (let next = walk.next(); !next.done; next = walk.next(after)) {
    signal?.throwIfAborted();
    const { command, buffers } = next.value;
    after = buffers;
    if (!Array.isArray(command)) records.push({ ...command, after });
    else if (!(await dispatchAll(command))) break;
  }
  return { origin: executor.origin, kernel, shape, before: program.buffers, records, after };
}
