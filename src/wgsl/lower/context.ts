// What is at hand while the parser's tree is lowered into the typed form.
import type { KernelShape, Site, SiteKind } from '../../trace/trace.ts';
import { errorAt, invalid, UnplacedError, unsupported } from '../errors.ts';
import type { Expression, Local, Memory, Place, Statement } from '../form.ts';
import { fieldsOf, regionsOf } from '../layout.ts';
import { formatCount, LIMITS } from '../limits.ts';
import type { Marks } from '../marks.ts';
import type { Syntax } from '../parse.ts';
import type { KernelText } from '../text.ts';
import type { Type } from '../types.ts';

export interface Span {
  start: number;
}

export type Operand = Expression | { kind: 'reference'; place: Place } | { kind: 'pointer'; place: Place };

export type Meaning =
  Operand | { kind: 'type'; type: Type; isPointer?: boolean } | { kind: 'function'; syntax: Syntax<'fn'> };

export interface Scope {
  names: Map<string, Meaning>;
  parent?: Scope;
}

/** Shared by all of one kernel. */
export interface Module {
  text: KernelText;
  marks: Marks;
  shape: KernelShape;
  global(name: string): Meaning | undefined;
  /** Copies of a function share their sites and variables. These find them again. */
  siteIds: Map<string, number>;
  variableIds: Map<number, number>;
  memoryCount: number;
  depth: number;
}

/** Shared by all of one entry point. */
export interface Tally {
  locals: number;
  statements: number;
  memories: Set<Memory>;
  /** What the definitions of each `var` are called, and whether they are shown. */
  labels: Map<Local, Pick<Site, 'name' | 'shown'>>;
}

export interface Context {
  module: Module;
  tally: Tally;
  scope: Scope;
  /** Where statements go. */
  out: Statement[];
  /** The function being lowered, after those that call it. */
  callers: Syntax<'fn'>[];
  returns?: Type;
  /** The `loop-end` sites that a `return` from here passes, innermost first. */
  loopEnds: number[];
  allowed: { break?: boolean; continue?: boolean; return?: boolean };
}

export function topContext(module: Module): Context {
  const tally: Tally = { locals: 0, statements: 0, memories: new Set(), labels: new Map() };
  return { module, tally, scope: { names: new Map() }, out: [], callers: [], loopEnds: [], allowed: {} };
}

/** A context for a block, with names and statements of its own. */
export function nested(context: Context, changes: Partial<Context> = {}): Context {
  return { ...context, scope: { names: new Map(), parent: context.scope }, out: [], ...changes };
}

export function lookUp({ scope, module }: Context, name: string): Meaning | undefined {
  for (let each: Scope | undefined = scope; each; each = each.parent) {
    if (each.names.has(name)) return each.names.get(name);
  }
  return module.global(name);
}

export function declareName({ scope }: Context, name: string, meaning: Meaning): void {
  if (scope.names.has(name)) invalid(`'${name}' is declared twice.`);
  scope.names.set(name, meaning);
}

/** Runs `lower`, and puts any fault that has no place yet at `span`. */
export function placed<Result>(module: Module, span: Span, lower: () => Result): Result {
  try {
    if (++module.depth > LIMITS.nesting) unsupported(`Code nested more than ${LIMITS.nesting} deep`);
    return lower();
  } catch (error) {
    throw error instanceof UnplacedError
      ? errorAt(error.fault, module.text.locate(span.start), error.message)
      : error;
  } finally {
    module.depth--;
  }
}

export function emit({ out, tally }: Context, statement: Statement): void {
  if (++tally.statements > LIMITS.statements) {
    unsupported(
      `A kernel of more than ${formatCount(LIMITS.statements)} operations, counting those of every call,`,
    );
  }
  out.push(statement);
}

export function newLocal({ tally }: Context, type: Type, mutable = false): Local {
  return { kind: 'local', id: tally.locals++, type, mutable };
}

/** Holds a value in a local that causes no event. */
export function temporary(context: Context, value: Expression, mutable = false): Local {
  const local = newLocal(context, value.type, mutable);
  emit(context, { kind: 'define', local, value });
  return local;
}

/** The same value, in a form that costs nothing to name twice. */
export function settled(context: Context, value: Expression): Expression {
  return value.kind === 'operation' ? temporary(context, value) : value;
}

export function newMemory(
  module: Module,
  span: Span,
  parts: Pick<Memory, 'name' | 'type' | 'space' | 'writable' | 'slot'>,
): Memory {
  const { name, type, space } = parts;
  if (space !== 'uniform' && !module.variableIds.has(span.start)) {
    const shown = space === 'storage' || space === 'workgroup' ? space : 'thread';
    const count = module.shape.variables.push({ name, space: shown, regions: regionsOf(type, name) });
    module.variableIds.set(span.start, count - 1);
  }
  const variable = module.variableIds.get(span.start);
  return {
    kind: 'memory',
    id: module.memoryCount++,
    position: module.text.locate(span.start),
    variable,
    ...parts,
  };
}

export function siteAt(
  { module, callers }: Context,
  span: Span,
  kind: SiteKind,
  {
    name,
    type,
    variable,
    shown,
    vectorSize,
  }: Pick<Site, 'name' | 'variable' | 'shown' | 'vectorSize'> & { type?: Type },
): number {
  const fields = type ? fieldsOf(type) : [];
  const key = JSON.stringify([span.start, kind, name, variable, fields, vectorSize]);
  if (!module.siteIds.has(key)) {
    const { line, column } = module.text.locate(span.start);
    const phase = module.marks.phaseAt(span.start, callers.at(-1)?.start ?? Infinity);
    // Every event looks up its site, which is quick only if all sites have the same properties.
    const site: Site = { kind, line, column, name, fields, phase, variable, shown, vectorSize };
    module.siteIds.set(key, module.shape.sites.push(site) - 1);
  }
  return module.siteIds.get(key)!;
}
