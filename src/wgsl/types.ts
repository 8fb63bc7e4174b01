import type { Scalar } from '../trace/trace.ts';

/** Abstract numbers are the literals without a suffix. Only constants have them. */
export type ScalarKind = Scalar | 'abstract-int' | 'abstract-float';

export interface Member {
  name: string;
  type: Type;
  /** In words. `size` and `align` are the type's own, unless an attribute sets them. */
  offset: number;
  size: number;
  align: number;
}

export type StructType = { kind: 'struct'; name: string; members: Member[] };
export type ArrayType = { kind: 'array'; element: Type; count: number | null };
export type NumericType =
  { kind: 'scalar'; scalar: ScalarKind } | { kind: 'vector'; scalar: ScalarKind; count: number };
export type Type = NumericType | { kind: 'atomic'; scalar: ScalarKind } | ArrayType | StructType;

/** A number, with 0 and 1 for a bool, or the parts of a vector, array or struct. Never changed in place. */
export type Value = number | Value[];

export const scalarType = (scalar: ScalarKind): NumericType => ({ kind: 'scalar', scalar });
export const BOOL = scalarType('bool');
export const U32 = scalarType('u32');
export const VEC3U: Type = { kind: 'vector', scalar: 'u32', count: 3 };

export const isFloat = (scalar: ScalarKind): boolean => scalar === 'f32' || scalar === 'abstract-float';
export const isInteger = (scalar: ScalarKind): boolean => scalar !== 'bool' && !isFloat(scalar);
export const isNumeric = (type: Type): type is NumericType =>
  type.kind === 'scalar' || type.kind === 'vector';

export function typeName(type: Type, structName = (struct: StructType): string => struct.name): string {
  switch (type.kind) {
    case 'scalar':
      return type.scalar;
    case 'vector':
      return `vec${type.count}<${type.scalar}>`;
    case 'atomic':
      return `atomic<${type.scalar}>`;
    case 'array':
      return `array<${typeName(type.element, structName)}${type.count === null ? '' : `, ${type.count}`}>`;
    case 'struct':
      return structName(type);
  }
}

export function sameType(a: Type, b: Type): boolean {
  return typeName(a) === typeName(b);
}

/** The kind of number that a type is made of, unless a struct is in the way. */
export function scalarOf(type: Type): ScalarKind | undefined {
  if (type.kind === 'struct') return undefined;
  return type.kind === 'array' ? scalarOf(type.element) : type.scalar;
}

export function withScalar(type: Type, scalar: ScalarKind): Type {
  if (type.kind === 'struct') return type;
  return type.kind === 'array' ? { ...type, element: withScalar(type.element, scalar) } : { ...type, scalar };
}

export function holds(type: Type, kind: 'array' | 'atomic'): boolean {
  if (type.kind === kind) return true;
  if (type.kind === 'array') return holds(type.element, kind);
  return type.kind === 'struct' && type.members.some((member) => holds(member.type, kind));
}

/** How many components, elements or members a type has. */
export function partCount(type: Type): number {
  if (type.kind === 'struct') return type.members.length;
  return type.kind === 'vector' || type.kind === 'array' ? (type.count ?? 0) : 0;
}

export function partType(type: Type, part: number): Type {
  if (type.kind === 'struct') return type.members[part].type;
  return type.kind === 'array' ? type.element : scalarType(type.scalar);
}

export function mapParts<Result>(type: Type, each: (part: Type, index: number) => Result): Result[] {
  return Array.from({ length: partCount(type) }, (_, index) => each(partType(type, index), index));
}

export function isComposite(type: Type): boolean {
  return type.kind !== 'scalar' && type.kind !== 'atomic';
}

export function zeroValue(type: Type): Value {
  return isComposite(type) ? mapParts(type, zeroValue) : 0;
}
