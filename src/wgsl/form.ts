// The typed form of a kernel, which the recorder prints and the simulator runs.
//
// Expressions are pure. Whatever touches memory, calls or decides is a statement of its own, in WGSL's order
// of evaluation. Each call holds its own copy of the function, so that every pointer has a known variable.
// A statement with a `site` causes exactly one event each time it runs.
import type { KernelShape } from '../trace/trace.ts';
import type { Position } from './errors.ts';
import type { Type, Value } from './types.ts';

/** A `let`, a parameter, a temporary, or a `var` that holds no array. */
export interface Local {
  kind: 'local';
  id: number;
  type: Type;
  mutable: boolean;
}

export interface Memory {
  kind: 'memory';
  id: number;
  name: string;
  type: Type;
  space: 'storage' | 'uniform' | 'workgroup' | 'private' | 'function';
  writable: boolean;
  position: Position;
  /** Position in `KernelShape.variables`. A uniform has none. */
  variable?: number;
  slot?: { group: number; binding: number };
}

export interface Constant {
  kind: 'constant';
  type: Type;
  value: Value;
}

export interface Operation {
  kind: 'operation';
  form: 'operator' | 'builtin' | 'construct' | 'bitcast' | 'part' | 'swizzle' | 'index';
  /** The operator, the built-in, the letters of a swizzle or the number of a part. */
  name: string;
  type: Type;
  args: Expression[];
  compute: (...args: Value[]) => Value;
  /** Whether the result only passes on its first argument. */
  copies?: boolean;
}

export type Expression = Constant | Local | Operation | { kind: 'length'; type: Type; array: MemoryPlace };

/** One move from a value of type `from` into a part of it. A number is known to be within bounds. */
export interface Step {
  from: Type;
  part: number | Expression;
}

export interface Place<Root = Local | Memory> {
  root: Root;
  steps: Step[];
  type: Type;
}

export type MemoryPlace = Place<Memory>;

export interface Decision {
  test: Expression;
  site: number;
}

/**
 * `guards` says that some path leaves by return, break or continue, so that what follows depends on it.
 * `broadcast` marks the read of a `workgroupUniformLoad`.
 */
export type Statement =
  | { kind: 'define'; local: Local; value: Expression; site?: number }
  | { kind: 'assign'; place: Place<Local>; value: Expression; site?: number }
  | { kind: 'declare'; memory: Memory }
  | { kind: 'load'; into: Local; place: MemoryPlace; site?: number; broadcast?: boolean }
  | { kind: 'store'; place: MemoryPlace; value: Expression; site: number }
  | {
      kind: 'atomic';
      name: string;
      into?: Local;
      place: MemoryPlace;
      args: Expression[];
      site: number;
      broadcast?: boolean;
    }
  | { kind: 'call'; into?: Local; body: Statement[]; site: number }
  | { kind: 'barrier'; name: string; site: number }
  | { kind: 'mark'; site: number }
  | { kind: 'block'; body: Statement[] }
  | ({ kind: 'select'; into: Local; ifTrue: Expression; ifFalse: Expression } & Decision)
  | ({ kind: 'if'; ifTrue: Statement[]; ifFalse: Statement[]; guards: boolean } & Decision)
  | ({ kind: 'switch'; clauses: Clause[]; guards: boolean } & Decision)
  | Loop
  | { kind: 'break' }
  | { kind: 'continue' }
  | { kind: 'return'; value?: Expression };

export type StatementOf<Kind extends Statement['kind']> = Extract<Statement, { kind: Kind }>;

export interface Clause {
  values: number[];
  isDefault: boolean;
  body: Statement[];
}

export interface Loop {
  kind: 'loop';
  position: Position;
  /** The test of a `for` or `while`. */
  head: Statement[];
  body: Statement[];
  continuing: Statement[];
  breakIf?: Decision;
  guards: boolean;
}

export const BUILTIN_INPUTS = [
  'local_invocation_index',
  'local_invocation_id',
  'global_invocation_id',
  'workgroup_id',
  'num_workgroups',
] as const;

export type BuiltinInput = (typeof BUILTIN_INPUTS)[number];

export interface Entry {
  name: string;
  position: Position;
  workgroupSize: [number, number, number];
  inputs: Record<BuiltinInput, Local>;
  body: Statement[];
  /** All that it names, itself or through a function. */
  memories: Memory[];
  /** The ids of its locals are below this. */
  localCount: number;
}

export interface TypedKernel {
  shape: KernelShape;
  entries: Entry[];
  /** The storage and uniform variables. */
  bound: Memory[];
}

export function clauseFor(clauses: Clause[], value: number): number {
  const matching = clauses.findIndex(({ values }) => values.includes(value));
  return matching >= 0 ? matching : clauses.findIndex(({ isDefault }) => isDefault);
}

/** The indices that are only known when it runs, outermost first. */
export function indicesOf(place: Place): Expression[] {
  return place.steps.flatMap(({ part }) => (typeof part === 'number' ? [] : [part]));
}
