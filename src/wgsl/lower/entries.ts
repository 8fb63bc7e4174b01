import { construct } from '../composites.ts';
import { convert } from '../conversions.ts';
import { errorAt, invalid, unsupported } from '../errors.ts';
import { BUILTIN_INPUTS, type BuiltinInput, type Entry, type Expression, type Memory } from '../form.ts';
import { sizeOf } from '../layout.ts';
import { formatCount, LIMITS } from '../limits.ts';
import type { Syntax } from '../parse.ts';
import { U32, VEC3U } from '../types.ts';
import { type Context, lookUp, type Module, newLocal, placed, topContext } from './context.ts';
import { constantInteger, lowerConstant } from './expressions.ts';
import { lowerFunctionBody } from './functions.ts';
import { attributeOf, type Global, globalName } from './globals.ts';
import { store } from './places.ts';
import { lowerType } from './type-names.ts';

export function lowerEntry(module: Module, syntax: Syntax<'fn'>, globals: Map<string, Global>): Entry {
  const context = topContext(module);
  const workgroupSize = workgroupSizeOf(context, syntax);
  const inputs = Object.fromEntries(
    BUILTIN_INPUTS.map((name) => [name, newLocal(context, name === 'local_invocation_index' ? U32 : VEC3U)]),
  ) as Entry['inputs'];

  function input(parameter: Syntax<'param' | 'member'>): Expression {
    return placed(module, parameter, () => {
      const declared = parameter.kind === 'member' ? parameter.typeRef : parameter.name.typeRef;
      const type = lowerType(context, declared ?? invalid('A parameter needs a type.'));
      const struct = type.kind === 'struct' ? globals.get(type.name) : undefined;
      if (struct?.kind === 'struct') return construct(type, struct.members.map(input));
      return convert(inputs[builtinOf(parameter)], type);
    });
  }

  const body = lowerFunctionBody(context, syntax, syntax.params.map(input));
  const memories = [...context.tally.memories].sort((a, b) => a.id - b.id);
  checkMemories(memories);
  for (const global of globals.values()) writeFirstValue(context, global);
  return {
    name: globalName(syntax),
    position: module.text.locate(syntax.name.start),
    workgroupSize,
    inputs,
    body: [...context.out, ...body],
    memories,
    localCount: context.tally.locals,
  };
}

function builtinOf({ attributes = [] }: Syntax<'param' | 'member'>): BuiltinInput {
  const builtin = attributes
    .map(({ attribute }) => attribute)
    .find((attribute) => attribute.kind === '@builtin');
  const name = builtin?.param.name ?? invalid('A parameter of an entry point needs @builtin.');
  return BUILTIN_INPUTS.find((known) => known === name) ?? unsupported(`@builtin(${name})`);
}

function workgroupSizeOf(context: Context, syntax: Syntax<'fn'>): Entry['workgroupSize'] {
  const given = attributeOf(syntax, 'workgroup_size') ?? [];
  if (given.length === 0) invalid('A @compute function needs a @workgroup_size.');
  const [x, y = 1, z = 1] = given.map((argument) => constantInteger(context, argument));
  if (Math.min(x, y, z) < 1 || x * y * z > LIMITS.workgroupThreads || z > LIMITS.workgroupDepth) {
    const rule = `from 1 to ${LIMITS.workgroupThreads} threads, at most ${LIMITS.workgroupDepth} of them along z`;
    placed(context.module, given[0], () =>
      invalid(`A workgroup has ${rule}, but this has ${x} × ${y} × ${z}.`),
    );
  }
  return [x, y, z];
}

/** The first value of a `var<private>` is written like any other, so that the trace knows it. */
function writeFirstValue(context: Context, global: Global): void {
  if (global.kind !== 'gvar' || !global.init) return;
  const meaning = lookUp(context, globalName(global));
  if (meaning?.kind !== 'reference' || !context.tally.memories.has(meaning.place.root as Memory)) return;
  store(context, global.name, meaning.place, lowerConstant(context, global.init));
}

function checkMemories(memories: Memory[]): void {
  const check = (
    spaces: Memory['space'][],
    limit: number,
    unit: string,
    cost: (memory: Memory) => number,
  ): void => {
    let total = 0;
    for (const memory of memories.filter(({ space }) => spaces.includes(space))) {
      total += cost(memory);
      if (total <= limit) continue;
      const message = `With '${memory.name}' this uses ${formatCount(total)} ${unit}, and the limit is ${formatCount(limit)}.`;
      throw errorAt('unsupported', memory.position, message);
    }
  };
  check(['storage'], LIMITS.storageBuffers, 'storage buffers', () => 1);
  check(
    ['workgroup'],
    LIMITS.workgroupBytes,
    'bytes of workgroup memory',
    ({ type }) => 16 * Math.ceil(sizeOf(type) / 4),
  );
  check(['private', 'function'], LIMITS.threadWords, "words of a thread's own arrays", ({ type }) =>
    sizeOf(type),
  );
}
