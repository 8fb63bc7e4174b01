// Reading and writing through references.
import { clampIndex, construct, elementOf, partOf } from '../composites.ts';
import { convert } from '../conversions.ts';
import { invalid } from '../errors.ts';
import type { Expression, Local, Memory, MemoryPlace, Place } from '../form.ts';
import { checkValueSize } from '../layout.ts';
import { holds, mapParts, partType, typeName } from '../types.ts';
import { type Context, emit, newLocal, settled, siteAt, type Span, temporary } from './context.ts';

export function wholeOf<Root extends Local | Memory>(root: Root): Place<Root> {
  return { root, steps: [], type: root.type };
}

export const inMemory = (place: Place): place is MemoryPlace => place.root.kind === 'memory';

export function stepInto(context: Context, place: Place, given: number | Expression): Place {
  const from = place.type;
  const hasCells = inMemory(place) && place.root.variable !== undefined;
  const part =
    typeof given === 'number' ? given : settled(context, hasCells ? given : clampIndex(from, given));
  const type = partType(from, typeof part === 'number' ? part : 0);
  return { root: place.root, steps: [...place.steps, { from, part }], type };
}

function checkPlain({ type }: Place): void {
  if (holds(type, 'atomic'))
    invalid('An atomic is only read or written by atomicLoad, atomicStore and their kin.');
  const last = type.kind === 'struct' ? type.members[type.members.length - 1].type : type;
  if (last.kind === 'array' && last.count === null) invalid(`${typeName(type)} cannot be used as a whole.`);
  checkValueSize(type);
}

export function checkWritable({ root }: MemoryPlace): void {
  if (root.writable) return;
  const advice = root.space === 'storage' ? ' Declare it as var<storage, read_write>.' : '';
  invalid(`'${root.name}' can only be read.${advice}`);
}

export function load(context: Context, span: Span, place: Place, broadcast = false): Expression {
  if (!inMemory(place)) {
    let value: Expression = place.root as Local;
    for (const { part } of place.steps)
      value = typeof part === 'number' ? partOf(value, part) : elementOf(value, part);
    // A later call in the same expression may change the variable through a pointer.
    return temporary(context, value);
  }
  checkPlain(place);
  const { root, type } = place;
  // An event never spans more than one cell.
  if (holds(type, 'array')) {
    const parts = mapParts(type, (_, part) => load(context, span, stepInto(context, place, part), broadcast));
    return construct(type, parts);
  }
  const into = newLocal(context, type);
  const { name, variable } = root;
  const site = variable === undefined ? undefined : siteAt(context, span, 'read', { name, variable, type });
  emit(context, { kind: 'load', into, place, site, broadcast });
  return into;
}

export function store(context: Context, span: Span, place: Place, given: Expression): void {
  checkPlain(place);
  const { type } = place;
  const value = convert(given, type);
  if (!inMemory(place)) {
    const root = place.root as Local;
    const site = siteAt(context, span, 'define', { ...context.tally.labels.get(root)!, type: root.type });
    return emit(context, { kind: 'assign', place: { ...place, root }, value, site });
  }
  checkWritable(place);
  if (holds(type, 'array')) {
    mapParts(type, (_, part) => store(context, span, stepInto(context, place, part), partOf(value, part)));
    return;
  }
  const { name, variable } = place.root;
  const whole = place.steps.at(-1)?.from;
  const vectorSize = whole?.kind === 'vector' ? whole.count : undefined;
  const site = siteAt(context, span, 'write', { name, variable, type, vectorSize });
  emit(context, { kind: 'store', place, value: settled(context, value), site });
}
