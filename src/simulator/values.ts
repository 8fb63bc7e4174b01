// Expressions as closures, and values as words.
import { fromWord, toWord } from '../wgsl/arithmetic.ts';
import type { Expression } from '../wgsl/form.ts';
import { type Launch, openLengthOf } from '../wgsl/launch.ts';
import { partOffset } from '../wgsl/layout.ts';
import { mapParts, type Type, type Value } from '../wgsl/types.ts';

export type Evaluate = (locals: Value[]) => Value;
export type Words = Uint32Array | number[];

export function evaluator(launch: Launch, expression: Expression): Evaluate {
  if (expression.kind === 'local') {
    const { id } = expression;
    return (locals) => locals[id];
  }
  if (expression.kind !== 'operation') {
    const value =
      expression.kind === 'constant' ? expression.value : openLengthOf(launch, expression.array.root);
    return () => value;
  }
  const { compute } = expression;
  const args = expression.args.map((arg) => evaluator(launch, arg));
  const [first, second] = args;
  if (args.length === 1) return (locals) => compute(first(locals));
  if (args.length === 2) return (locals) => compute(first(locals), second(locals));
  return (locals) => compute(...args.map((arg) => arg(locals)));
}

/** How values of one type go in and out of memory, and into the log. */
export interface Codec {
  read(words: Words, at: number): Value;
  write(words: Words, at: number, value: Value): void;
  log(log: number[], value: Value): void;
}

export function codecOf(type: Type): Codec {
  if (type.kind === 'scalar' || type.kind === 'atomic') {
    const { scalar } = type;
    return {
      read: (words, at) => fromWord(scalar, words[at] ?? 0),
      write: (words, at, value) => void (words[at] = toWord(scalar, value as number)),
      log: (log, value) => void log.push(toWord(scalar, value as number)),
    };
  }
  const parts = mapParts(type, (part, index) => ({ codec: codecOf(part), offset: partOffset(type, index) }));
  return {
    read: (words, at) => parts.map(({ codec, offset }) => codec.read(words, at + offset)),
    write: (words, at, value) =>
      parts.forEach(({ codec, offset }, index) => codec.write(words, at + offset, (value as Value[])[index])),
    log: (log, value) => parts.forEach(({ codec }, index) => codec.log(log, (value as Value[])[index])),
  };
}

export function withPart(whole: Value, path: number[], part: Value): Value {
  if (path.length === 0) return part;
  const parts = whole as Value[];
  return parts.with(path[0], withPart(parts[path[0]], path.slice(1), part));
}
