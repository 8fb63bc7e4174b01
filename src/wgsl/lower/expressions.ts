import { KernelError } from '../../trace/kernel-error.ts';
import { checkIndex, elementOf, memberOf, namedParts } from '../composites.ts';
import { convert, isConstant, literal } from '../conversions.ts';
import { invalid } from '../errors.ts';
import type { Constant, Expression, Place } from '../form.ts';
import { binary, unary } from '../operators.ts';
import type { ExpressionSyntax, Syntax } from '../parse.ts';
import { regroup } from '../precedence.ts';
import { BOOL, isInteger } from '../types.ts';
import { lowerCall } from './calls.ts';
import {
  type Context,
  emit,
  lookUp,
  nested,
  type Operand,
  placed,
  siteAt,
  type Span,
  temporary,
} from './context.ts';
import { load, stepInto, wholeOf } from './places.ts';
import { nameOf } from './type-names.ts';

export function lowerValue(context: Context, syntax: ExpressionSyntax): Expression {
  return valueOf(context, syntax, lowerOperand(context, syntax));
}

export function valueOf(context: Context, span: Span, operand: Operand): Expression {
  return placed(context.module, span, () => {
    if (operand.kind === 'pointer') invalid('This is a pointer. Put * before it to get its value.');
    return operand.kind === 'reference' ? load(context, span, operand.place) : operand;
  });
}

export function lowerTest(context: Context, syntax: ExpressionSyntax): Expression {
  return placed(context.module, syntax, () => convert(lowerValue(context, syntax), BOOL));
}

export function lowerConstant(context: Context, syntax: ExpressionSyntax): Constant {
  return placed(context.module, syntax, () => {
    const value = lowerValue(nested(context), syntax);
    return isConstant(value) ? value : invalid('This must be a constant.');
  });
}

export function constantInteger(context: Context, syntax: ExpressionSyntax): number {
  const { type, value } = lowerConstant(context, syntax);
  return type.kind === 'scalar' && isInteger(type.scalar)
    ? (value as number)
    : invalid('This must be an integer.');
}

export function lowerPlace(context: Context, syntax: ExpressionSyntax, kind: 'reference' | 'pointer'): Place {
  return placed(context.module, syntax, () => {
    const operand = lowerOperand(context, syntax);
    if (operand.kind === kind) return operand.place;
    return invalid(
      kind === 'pointer' ? 'Expected a pointer, such as &name.' : 'This is not a var, so it cannot change.',
    );
  });
}

export function lowerOperand(context: Context, syntax: ExpressionSyntax): Operand {
  return placed(context.module, syntax, (): Operand => {
    switch (syntax.kind) {
      case 'literal':
        return literal(syntax.value);
      case 'ref':
      case 'type':
        return lowerName(context, nameOf(syntax));
      case 'parenthesized-expression':
        return lowerOperand(context, syntax.expression);
      case 'unary-expression':
        return lowerUnary(context, syntax);
      case 'binary-expression':
        return lowerBinary(context, regroup(syntax, context.module.text.code));
      case 'component-expression':
        return lowerIndex(context, syntax);
      case 'component-member-expression':
        return lowerMember(context, syntax);
      case 'call-expression':
        return lowerCall(context, syntax) ?? invalid(`'${nameOf(syntax.function)}' returns no value.`);
    }
  });
}

function lowerName(context: Context, name: string): Operand {
  const meaning = lookUp(context, name) ?? invalid(`'${name}' is not declared.`);
  if (meaning.kind === 'type' || meaning.kind === 'function')
    invalid(`'${name}' is a ${meaning.kind}, not a value.`);
  if (meaning.kind === 'reference' && meaning.place.root.kind === 'memory') {
    context.tally.memories.add(meaning.place.root);
  }
  return meaning;
}

function lowerUnary(context: Context, { operator, expression }: Syntax<'unary-expression'>): Operand {
  if (operator.value === '&') return { kind: 'pointer', place: lowerPlace(context, expression, 'reference') };
  if (operator.value === '*') return { kind: 'reference', place: lowerPlace(context, expression, 'pointer') };
  return unary(operator.value, lowerValue(context, expression));
}

function lowerBinary(context: Context, syntax: Syntax<'binary-expression'>): Expression {
  const name = syntax.operator.value;
  if (name === '&&' || name === '||') return lowerShortCircuit(context, name, syntax);
  return binary(name, lowerValue(context, syntax.left), lowerValue(context, syntax.right));
}

function lowerShortCircuit(context: Context, name: string, syntax: Syntax<'binary-expression'>): Expression {
  const left = lowerTest(context, syntax.left);
  const goesOnIf = name === '&&' ? 1 : 0;
  if (isConstant(left)) {
    if (left.value === goesOnIf) return lowerTest(context, syntax.right);
    return isConstantOrFaulty(context, syntax.right) ? left : temporary(context, left);
  }
  const result = temporary(context, left, true);
  const rest = nested(context);
  const value = binary(name[0], result, lowerTest(rest, syntax.right));
  emit(rest, { kind: 'assign', place: wholeOf(result), value });
  emit(context, {
    kind: 'if',
    test: result,
    site: siteAt(context, { start: syntax.operator.span[0] }, 'branch', { name, type: BOOL }),
    ifTrue: goesOnIf ? rest.out : [],
    ifFalse: goesOnIf ? [] : rest.out,
    guards: false,
  });
  return result;
}

/** WGSL never evaluates the far side of `N > 0 && 8 / N > 1`, so an error in doing so is none. */
function isConstantOrFaulty(context: Context, syntax: ExpressionSyntax): boolean {
  try {
    return isConstant(lowerTest(nested(context), syntax));
  } catch (error) {
    if (error instanceof KernelError) return true;
    throw error;
  }
}

function lowerIndex(context: Context, syntax: Syntax<'component-expression'>): Operand {
  const base = lowerOperand(context, syntax.base);
  const index = lowerValue(context, syntax.access);
  if (!('place' in base)) return elementOf(base, index);
  return { kind: 'reference', place: stepInto(context, base.place, checkIndex(base.place.type, index)) };
}

function lowerMember(context: Context, syntax: Syntax<'component-member-expression'>): Operand {
  const base = lowerOperand(context, syntax.base);
  const { name } = syntax.access;
  if (!('place' in base)) return memberOf(base, name);
  const parts = namedParts(base.place.type, name);
  if (parts.length > 1) return memberOf(load(context, syntax, base.place), name);
  return { kind: 'reference', place: stepInto(context, base.place, parts[0]) };
}
