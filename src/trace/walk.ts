import type { Buffers, Dispatch, HostEvent, Program } from './program.ts';

const MAX_COMMANDS = 2000;

export type Turn = Dispatch[] | HostEvent;

/** Yields each command with the buffers that it meets, uploads included, and takes the buffers that it leaves. */
export function* walkProgram(
  program: Program,
): Generator<{ command: Turn; buffers: Buffers }, Buffers, Buffers> {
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
