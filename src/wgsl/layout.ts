// WGSL's memory layout, counted in 32-bit words.
import type { Field, Region, Scalar } from '../trace/trace.ts';
import { unsupported } from './errors.ts';
import { formatCount, LIMITS } from './limits.ts';
import { type ArrayType, holds, mapParts, type StructType, type Type } from './types.ts';

const roundUp = (words: number, step: number): number => Math.ceil(words / step) * step;

function alignOf(type: Type): number {
  if (type.kind === 'struct') return Math.max(...type.members.map(({ align }) => align));
  if (type.kind === 'array') return alignOf(type.element);
  return type.kind === 'vector' ? roundUp(type.count, 2) : 1;
}

/** An array whose buffer decides its length counts as one element, the least that may be bound. */
export function sizeOf(type: Type): number {
  if (type.kind === 'array') return strideOf(type) * (type.count ?? 1);
  if (type.kind !== 'struct') return type.kind === 'vector' ? type.count : 1;
  const last = type.members[type.members.length - 1];
  return roundUp(last.offset + last.size, alignOf(type));
}

export function strideOf(type: Type): number {
  return type.kind === 'array' ? roundUp(sizeOf(type.element), alignOf(type.element)) : 1;
}

export function partOffset(type: Type, part: number): number {
  return type.kind === 'struct' ? type.members[part].offset : part * strideOf(type);
}

export function structType(
  name: string,
  members: { name: string; type: Type; size?: number; align?: number }[],
): StructType {
  let end = 0;
  return {
    kind: 'struct',
    name,
    members: members.map(({ name, type, size = sizeOf(type), align = alignOf(type) }) => {
      const offset = roundUp(end, align);
      end = offset + size;
      return { name, type, offset, size, align };
    }),
  };
}

/** The length of the open array that a type is or ends with, in a buffer of so many words. */
export function openLength(type: Type, words: number): number {
  if (type.kind !== 'struct') return Math.floor(words / strideOf(type));
  const last = type.members[type.members.length - 1];
  return openLength(last.type, words - last.offset);
}

export function checkValueSize(type: Type): void {
  if (sizeOf(type) > LIMITS.valueScalars) {
    unsupported(`A single value of more than ${formatCount(LIMITS.valueScalars)} numbers`);
  }
}

/** The numbers in a value, in the order of its parts. */
export function fieldsOf(type: Type, name = '', offset = 0): Field[] {
  if (type.kind === 'scalar' || type.kind === 'atomic')
    return [{ name, offset, type: type.scalar as Scalar }];
  checkValueSize(type);
  return mapParts(type, (part, index) => {
    const member = type.kind === 'struct' ? type.members[index].name : 'xyzw'[index];
    const path = type.kind === 'array' ? `${name}[${index}]` : name ? `${name}.${member}` : member;
    return fieldsOf(part, path, offset + partOffset(type, index));
  }).flat();
}

export function regionsOf(type: Type, name: string, offset = 0): Region[] {
  if (type.kind === 'array') return [arrayRegion(type, name, offset)];
  if (type.kind === 'struct' && holds(type, 'array')) {
    return type.members.flatMap((member) =>
      regionsOf(member.type, `${name}.${member.name}`, offset + member.offset),
    );
  }
  return [{ name, offset, stride: sizeOf(type), length: 1, fields: fieldsOf(type) }];
}

/** An array of arrays is one run of cells, row after row. */
function arrayRegion(type: ArrayType, name: string, offset: number): Region {
  if (type.element.kind !== 'array') {
    return { name, offset, stride: strideOf(type), length: type.count, fields: fieldsOf(type.element) };
  }
  const row = arrayRegion(type.element, name, offset);
  return { ...row, length: type.count && row.length && type.count * row.length };
}
