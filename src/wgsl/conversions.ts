// Constants, and how abstract numbers take on a type.
import { FIT } from './arithmetic.ts';
import { invalid, unsupported } from './errors.ts';
import type { Constant, Expression, Operation } from './form.ts';
import {
  isInteger,
  sameType,
  type ScalarKind,
  scalarOf,
  scalarType,
  type Type,
  typeName,
  type Value,
  withScalar,
} from './types.ts';

export function constant(type: Type, value: Value): Constant {
  return { kind: 'constant', type, value };
}

export const isConstant = (expression: Expression): expression is Constant => expression.kind === 'constant';

export function numbersIn(value: Value): number[] {
  return typeof value === 'number' ? [value] : value.flatMap(numbersIn);
}

/** An operation, or its result where all of its arguments are constants. */
export function operation(parts: Omit<Operation, 'kind'>): Expression {
  const { args, type, compute } = parts;
  if (!args.every(isConstant)) return { kind: 'operation', ...parts };
  return checked(constant(type, compute(...args.map(({ value }) => value))));
}

function checked(result: Constant): Constant {
  const numbers = numbersIn(result.value);
  if (!numbers.every(Number.isFinite)) invalid(`This constant is not a finite ${typeName(result.type)}.`);
  if (scalarOf(result.type) === 'abstract-int' && !numbers.every(Number.isSafeInteger)) {
    unsupported('An integer constant of more than 53 bits');
  }
  return result;
}

export function literal(text: string): Constant {
  if (text === 'true' || text === 'false') return constant(scalarType('bool'), +(text === 'true'));
  const hex = /^0x([\da-f]*)(?:(\.)([\da-f]*))?(?:p([+-]?\d+))?([iufh]?)$/i.exec(text);
  const suffix = hex ? hex[5] : (/[iufh]$/.exec(text)?.[0] ?? '');
  if (suffix === 'h') unsupported('The type f16');
  let value = parseFloat(text);
  let fractional = /[.ef]/i.test(text);
  if (hex) {
    const [, whole, point, fraction = '', exponent] = hex;
    value = parseInt(whole + fraction, 16) * 2 ** (Number(exponent ?? 0) - 4 * fraction.length);
    fractional = Boolean(point || exponent);
  }
  const number = checked(constant(scalarType(fractional ? 'abstract-float' : 'abstract-int'), value));
  return suffix ? (convert(number, scalarType(`${suffix}32` as ScalarKind)) as Constant) : number;
}

function becomes(from: ScalarKind, to: ScalarKind): boolean {
  return (
    from === to || (from === 'abstract-int' && to !== 'bool') || (from === 'abstract-float' && to === 'f32')
  );
}

/** The automatic conversion: it only ever changes the type of an abstract constant. */
export function convert(expression: Expression, type: Type): Expression {
  if (sameType(expression.type, type)) return expression;
  const [from, to] = [scalarOf(expression.type), scalarOf(type)];
  if (
    !isConstant(expression) ||
    !from ||
    !to ||
    !becomes(from, to) ||
    !sameType(withScalar(expression.type, to), type)
  ) {
    invalid(`Expected ${typeName(type)}, but this is ${typeName(expression.type)}.`);
  }
  const fit = (value: Value): Value => {
    if (typeof value !== 'number') return value.map(fit);
    if (isInteger(to) && FIT[to](value) !== value) invalid(`${value} does not fit in ${to}.`);
    return FIT[to](value);
  };
  return checked(constant(type, fit(expression.value)));
}

export function convertScalar(expression: Expression, scalar: ScalarKind): Expression {
  return convert(expression, withScalar(expression.type, scalar));
}

export function concreteScalar(scalar: ScalarKind): ScalarKind {
  return scalar === 'abstract-int' ? 'i32' : scalar === 'abstract-float' ? 'f32' : scalar;
}

export function concrete(expression: Expression): Expression {
  const scalar = scalarOf(expression.type);
  return scalar ? convertScalar(expression, concreteScalar(scalar)) : expression;
}

/** The kind of number that all of `args` can become. It stays abstract only if `others` are constant too. */
export function commonScalar(args: Expression[], others: Expression[] = []): ScalarKind {
  const kinds = args.map(({ type }) => scalarOf(type) ?? invalid(`${typeName(type)} is not a number.`));
  const common = kinds.find((to) => kinds.every((from) => becomes(from, to)));
  if (!common) invalid(`${args.map(({ type }) => typeName(type)).join(' and ')} do not go together.`);
  return [...args, ...others].every(isConstant) ? common : concreteScalar(common);
}
