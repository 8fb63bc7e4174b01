import type { Site } from '../../trace/trace.ts';
import { construct } from '../composites.ts';
import { concrete, constant, convert, isConstant, numbersIn } from '../conversions.ts';
import { invalid, unsupported } from '../errors.ts';
import type { Constant, Expression, Local, Statement } from '../form.ts';
import { binary } from '../operators.ts';
import type { ExpressionSyntax, StatementSyntax, Syntax } from '../parse.ts';
import { holds, scalarType } from '../types.ts';
import { lowerCall } from './calls.ts';
import {
  type Context,
  declareName,
  emit,
  nested,
  newLocal,
  newMemory,
  placed,
  siteAt,
  type Span,
} from './context.ts';
import { lowerIf, lowerLoop, lowerReturn, lowerSwitch } from './control.ts';
import { lowerConstant, lowerOperand, lowerPlace, lowerValue, valueOf } from './expressions.ts';
import { load, store, wholeOf } from './places.ts';
import { lowerType } from './type-names.ts';

export function lowerStatements(context: Context, statements: StatementSyntax[]): void {
  for (const syntax of statements) placed(context.module, syntax, () => lowerStatement(context, syntax));
}

export function lowerBlock(context: Context, block: Syntax<'block'>): Statement[] {
  const inner = nested(context);
  lowerStatements(inner, block.body);
  return inner.out;
}

/** wesl also parses WESL, whose conditions would otherwise be passed over in silence. */
export function refuseWesl({ attributes = [] }: { attributes?: Syntax<'attribute'>[] }): void {
  const condition = attributes.find(({ attribute }) => ['@if', '@elif', '@else'].includes(attribute.kind));
  if (condition) invalid(`${condition.attribute.kind} is not WGSL.`);
}

function lowerStatement(context: Context, syntax: StatementSyntax): void {
  refuseWesl(syntax);
  switch (syntax.kind) {
    case 'let':
      return lowerLet(context, syntax);
    case 'var':
      return lowerVar(context, syntax);
    case 'const':
      return declareName(context, declaredName(syntax), lowerConst(context, syntax));
    case 'assign':
      return lowerAssignment(context, syntax);
    case 'increment':
    case 'decrement': {
      const one = (): Expression => constant(scalarType('abstract-int'), 1);
      return update(context, syntax.target, syntax.kind === 'increment' ? '+' : '-', one);
    }
    case 'call':
      return void lowerCall(context, syntax.call);
    case 'block':
      return emit(context, { kind: 'block', body: lowerBlock(context, syntax) });
    case 'if':
      return lowerIf(context, syntax);
    case 'switch':
      return lowerSwitch(context, syntax);
    case 'for':
    case 'while':
    case 'loop':
      return lowerLoop(context, syntax);
    case 'return':
      return lowerReturn(context, syntax);
    case 'break':
    case 'continue':
      if (syntax.kind === 'break' && syntax.condition) invalid("'break if' must end a continuing block.");
      if (!context.allowed[syntax.kind]) invalid(`'${syntax.kind}' has no loop to act on here.`);
      return emit(context, { kind: syntax.kind });
    case 'assert':
      return checkAssertion(context, syntax);
    case 'continuing':
      return invalid("'continuing' must end a loop.");
    case 'discard':
      return unsupported("'discard'");
    case 'empty':
  }
}

export function declaredName(syntax: { name: Syntax<'typeDecl'> }): string {
  return syntax.name.decl.ident.originalName;
}

export function checkAssertion(context: Context, { expression }: Syntax<'assert'>): void {
  if (lowerConstant(context, expression).value !== 1) invalid('This const_assert fails.');
}

export function lowerConst(context: Context, { name, init }: Syntax<'const' | 'override'>): Constant {
  const value = lowerConstant(context, init ?? invalid('A const needs a value.'));
  return name.typeRef ? (convert(value, lowerType(context, name.typeRef)) as Constant) : value;
}

export function defineLocal(
  context: Context,
  span: Span,
  label: Pick<Site, 'name' | 'shown'>,
  value: Expression,
  mutable = false,
): Local {
  const local = newLocal(context, value.type, mutable);
  context.tally.labels.set(local, label);
  emit(context, {
    kind: 'define',
    local,
    value,
    site: siteAt(context, span, 'define', { ...label, type: value.type }),
  });
  return local;
}

function labelOf({ module }: Context, syntax: Syntax<'let' | 'var'>): Pick<Site, 'name' | 'shown'> {
  return {
    name: declaredName(syntax),
    shown: module.marks.isShown(syntax.start) || module.marks.isShown(syntax.end - 1),
  };
}

export function typedAs(context: Context, { typeRef }: Syntax<'typeDecl'>, value: Expression): Expression {
  return typeRef ? convert(value, lowerType(context, typeRef)) : concrete(value);
}

function lowerLet(context: Context, syntax: Syntax<'let'>): void {
  const init = syntax.init ?? invalid('A let needs a value.');
  const operand = lowerOperand(context, init);
  if (operand.kind === 'pointer') return declareName(context, declaredName(syntax), operand);
  const value = typedAs(context, syntax.name, valueOf(context, init, operand));
  declareName(
    context,
    declaredName(syntax),
    defineLocal(context, syntax.name, labelOf(context, syntax), value),
  );
}

function lowerVar(context: Context, syntax: Syntax<'var'>): void {
  const name = declaredName(syntax);
  const space = syntax.template?.[0].name ?? 'function';
  if (space !== 'function') invalid(`A var<${space}> is declared outside any function.`);
  const value = syntax.init && typedAs(context, syntax.name, lowerValue(context, syntax.init));
  const type =
    value?.type ?? lowerType(context, syntax.name.typeRef ?? invalid('A var needs a type or a value.'));
  if (!holds(type, 'array')) {
    const local = defineLocal(
      context,
      syntax.name,
      labelOf(context, syntax),
      value ?? construct(type, []),
      true,
    );
    return declareName(context, name, { kind: 'reference', place: wholeOf(local) });
  }
  const memory = newMemory(context.module, syntax, { name, type, space, writable: true });
  context.tally.memories.add(memory);
  emit(context, { kind: 'declare', memory });
  const staysZero =
    !value || (isConstant(value) && numbersIn(value.value).every((number) => Object.is(number, 0)));
  if (!staysZero) store(context, syntax.name, wholeOf(memory), value);
  declareName(context, name, { kind: 'reference', place: wholeOf(memory) });
}

function lowerAssignment(context: Context, { lhs, op, rhs }: Syntax<'assign'>): void {
  if (lhs.kind === 'phony') {
    const operand = lowerOperand(context, rhs);
    if (operand.kind === 'reference') valueOf(context, rhs, operand);
  } else if (op.value === '=') {
    store(context, lhs, lowerPlace(context, lhs, 'reference'), lowerValue(context, rhs));
  } else {
    update(context, lhs, op.value.slice(0, -1), () => lowerValue(context, rhs));
  }
}

function update(context: Context, target: ExpressionSyntax, operator: string, right: () => Expression): void {
  const place = lowerPlace(context, target, 'reference');
  store(context, target, place, binary(operator, load(context, target, place), right()));
}
