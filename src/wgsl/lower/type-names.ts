// From the name of a type to the type.
import { invalid, unsupported } from '../errors.ts';
import type { ExpressionSyntax } from '../parse.ts';
import { type ScalarKind, scalarType, type Type, typeName } from '../types.ts';
import { type Context, lookUp, placed } from './context.ts';
import { constantInteger } from './expressions.ts';

const UNTRACED_TYPE =
  /^(f16|vec[234]h|mat[234]x[234][fh]?|texture_\w+|sampler(_comparison)?|subgroup_matrix\w+)$/;

export function nameOf(syntax: ExpressionSyntax): string {
  if (syntax.kind === 'ref') return syntax.ident.originalName;
  return syntax.kind === 'type' ? syntax.name.originalName : invalid('Expected a name.');
}

export function templateOf(syntax: ExpressionSyntax): ExpressionSyntax[] {
  return (syntax.kind === 'type' && syntax.templateParams) || [];
}

export function lowerType(context: Context, syntax: ExpressionSyntax): Type {
  return placed(context.module, syntax, () => {
    const name = nameOf(syntax);
    return namedType(context, name, templateOf(syntax)) ?? invalid(`'${name}' is not a type.`);
  });
}

/** The type that a pointer type points to. Gives nothing for any other type. */
export function pointeeOf(context: Context, syntax: ExpressionSyntax): Type | undefined {
  const declared = lookUp(context, nameOf(syntax));
  if (declared) return declared.kind === 'type' && declared.isPointer ? declared.type : undefined;
  if (nameOf(syntax) !== 'ptr') return undefined;
  return lowerType(context, templateOf(syntax)[1] ?? invalid('ptr needs an address space and a type.'));
}

export function namedType(context: Context, name: string, template: ExpressionSyntax[]): Type | undefined {
  const declared = lookUp(context, name);
  if (declared ? declared.kind === 'type' && declared.isPointer : name === 'ptr')
    invalid('Only a parameter or a let can be a pointer.');
  if (declared) return declared.kind === 'type' ? declared.type : undefined;
  if (UNTRACED_TYPE.test(name)) unsupported(`The type ${name}`);
  if (['bool', 'u32', 'i32', 'f32'].includes(name)) return scalarType(name as ScalarKind);

  const inner = (): Type =>
    lowerType(context, template[0] ?? invalid(`'${name}' needs a type, as in ${name}<u32>.`));
  const innerScalar = (): ScalarKind => {
    const type = inner();
    return type.kind === 'scalar' ? type.scalar : invalid(`${name} cannot hold ${typeName(type)}.`);
  };
  const vector = /^vec([234])([iuf]?)$/.exec(name);
  if (vector) {
    const scalar = vector[2] ? (`${vector[2]}32` as ScalarKind) : innerScalar();
    return { kind: 'vector', count: Number(vector[1]), scalar };
  }
  if (name === 'atomic') {
    const scalar = innerScalar();
    return scalar === 'u32' || scalar === 'i32'
      ? { kind: 'atomic', scalar }
      : invalid('An atomic is u32 or i32.');
  }
  if (name !== 'array') return undefined;
  const count = template[1] ? constantInteger(context, template[1]) : null;
  if (count !== null && count < 1) invalid(`An array needs at least one element, but this has ${count}.`);
  return { kind: 'array', element: inner(), count };
}
