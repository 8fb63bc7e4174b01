// Puts together the module that runs one entry point and logs what it does.
import logSource from '../../shaders/recorder/log.wgsl?raw';
import type { Position } from '../wgsl/errors.ts';
import type { Entry } from '../wgsl/form.ts';
import { LIMITS } from '../wgsl/limits.ts';
import { Constants } from './constants.ts';
import { isGlobal, LoggingWriter, nameOf } from './logging.ts';
import { planRoom } from './room.ts';

export interface Instrumented {
  /** Its entry point is `main`. Binding 0 is the log, then come the kernel's own in their order, then `constants`. */
  code: string;
  /** Empty where the code has no such binding. */
  constants: Uint32Array;
  /** Where each loop is, by the number that a stuck thread reports. */
  loops: Position[];
  /** How many extras of one workgroup need a word of the log. */
  bins: number;
}

/** What every WebGPU device offers. */
const UNIFORM_BUFFERS = 12;

export function instrument(entry: Entry, mayPad = true): Instrumented {
  const { memories, workgroupSize } = entry;
  const room = planRoom(entry, mayPad);
  const constants = new Constants(
    memories.filter(({ space }) => space === 'uniform').length < UNIFORM_BUFFERS,
  );
  const shape = workgroupSize.map((size) => constants.read('u32', size));
  const { printer, functions, loops } = new LoggingWriter(entry, room, constants);

  const bound = memories.filter(({ slot }) => slot);
  const globals = memories.filter(isGlobal).map((memory) => {
    const slot = memory.slot ? `@group(0) @binding(${bound.indexOf(memory) + 1}) ` : '';
    const access = memory.slot && memory.writable ? ', read_write' : '';
    const type = printer.type(room.rows.get(memory) ?? memory.type);
    return `${slot}var<${memory.space}${access}> ${nameOf(memory)}: ${type};`;
  });
  const code = [
    logSource,
    `const LAUNCHED = ${room.launched}u;`,
    `const THREAD_TURNS = ${LIMITS.threadTurns}u;`,
    `const DISPATCH_TURNS = ${LIMITS.dispatchTurns}u;`,
    `fn workgroup_shape() -> vec3u { return vec3u(${shape.join(', ')}); }`,
    constants.declare(bound.length + 1),
    ...printer.structDeclarations,
    ...globals,
    ...functions,
  ].join('\n');
  const extras = room.launched - workgroupSize[0] * workgroupSize[1] * workgroupSize[2];
  return { code, constants: constants.buffer, loops, bins: room.extras === 'follow' ? extras : 0 };
}
