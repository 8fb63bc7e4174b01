// Declarations outside functions. They may come in any order, so each is lowered when it is first named.
import { concrete } from '../conversions.ts';
import { invalid, unsupported } from '../errors.ts';
import type { Memory } from '../form.ts';
import { structType } from '../layout.ts';
import type { ExpressionSyntax, Syntax } from '../parse.ts';
import { type Context, type Meaning, newMemory } from './context.ts';
import { constantInteger, lowerConstant } from './expressions.ts';
import { wholeOf } from './places.ts';
import { declaredName, lowerConst, typedAs } from './statements.ts';
import { lowerType, pointeeOf } from './type-names.ts';

export type Global = Syntax<'alias' | 'struct' | 'const' | 'override' | 'gvar' | 'fn'>;

interface Attributed {
  attributes?: Syntax<'attribute'>[];
}

export function globalName({ name }: Global): string {
  return (name.kind === 'typeDecl' ? name.decl : name).ident.originalName;
}

/** The arguments of an attribute, if it is there. */
export function attributeOf({ attributes = [] }: Attributed, name: string): ExpressionSyntax[] | undefined {
  for (const { attribute } of attributes) {
    if (attribute.kind === '@attribute' && attribute.name === name) {
      return (attribute.params ?? []).map(({ expression }) => expression);
    }
  }
}

function integerAttribute(context: Context, syntax: Attributed, name: string): number | undefined {
  const argument = attributeOf(syntax, name)?.[0];
  return argument && constantInteger(context, argument);
}

export function lowerGlobal(context: Context, syntax: Global): Meaning {
  switch (syntax.kind) {
    case 'fn':
      return { kind: 'function', syntax };
    case 'alias': {
      const pointee = pointeeOf(context, syntax.typeRef);
      return {
        kind: 'type',
        type: pointee ?? lowerType(context, syntax.typeRef),
        isPointer: Boolean(pointee),
      };
    }
    case 'const':
      return lowerConst(context, syntax);
    case 'override':
      return syntax.init
        ? concrete(lowerConst(context, syntax))
        : unsupported('An override without a default value');
    case 'gvar':
      return { kind: 'reference', place: wholeOf(lowerVariable(context, syntax)) };
    case 'struct':
      return lowerStruct(context, syntax);
  }
}

function lowerStruct(context: Context, syntax: Syntax<'struct'>): Meaning {
  if (syntax.members.length === 0) invalid('A struct needs at least one member.');
  const members = syntax.members.map((member) => {
    const [size, align] = ['size', 'align'].map((name) => {
      const bytes = integerAttribute(context, member, name);
      if (bytes !== undefined && (bytes < 4 || bytes % 4 !== 0)) unsupported(`@${name}(${bytes})`);
      return bytes && bytes / 4;
    });
    return { name: member.name.name, type: lowerType(context, member.typeRef), size, align };
  });
  return { kind: 'type', type: structType(globalName(syntax), members) };
}

function lowerVariable(context: Context, syntax: Syntax<'gvar'>): Memory {
  const name = declaredName(syntax);
  const type = syntax.init
    ? typedAs(context, syntax.name, lowerConstant(context, syntax.init)).type
    : lowerType(context, syntax.name.typeRef ?? invalid('A var needs a type or a value.'));
  const [space, access] = (syntax.template ?? []).map((word) => word.name);
  if (syntax.init && space !== 'private')
    invalid('Outside a function, only a var<private> takes a first value.');
  if (space === 'workgroup' || space === 'private') {
    return newMemory(context.module, syntax, { name, type, space, writable: true });
  }
  if (space !== 'storage' && space !== 'uniform') {
    return space
      ? unsupported(`var<${space}>`)
      : invalid('This var needs an address space, as in var<workgroup>.');
  }
  const [group, binding] = ['group', 'binding'].map(
    (attribute) =>
      integerAttribute(context, syntax, attribute) ?? invalid(`'${name}' needs @group and @binding.`),
  );
  const writable = space === 'storage' && access === 'read_write';
  return newMemory(context.module, syntax, { name, type, space, writable, slot: { group, binding } });
}
