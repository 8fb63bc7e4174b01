import { binaryFunction, COMPARISONS, componentwise, unaryFunction } from './arithmetic.ts';
import { commonScalar, convertScalar, isConstant, numbersIn, operation } from './conversions.ts';
import { invalid } from './errors.ts';
import type { Expression } from './form.ts';
import { isInteger, isNumeric, partCount, type ScalarKind, type Type, typeName } from './types.ts';

/** The type of a result that has a component for each component of the arguments. */
export function componentwiseType(name: string, args: Expression[], scalar: ScalarKind): Type {
  const count = Math.max(...args.map(({ type }) => partCount(type)));
  if (!args.every(({ type }) => isNumeric(type) && [0, count].includes(partCount(type)))) refuse(name, args);
  return count === 0 ? { kind: 'scalar', scalar } : { kind: 'vector', scalar, count };
}

export function refuse(name: string, args: Expression[]): never {
  return invalid(`'${name}' does not take (${args.map(({ type }) => typeName(type)).join(', ')}).`);
}

export function unary(name: string, operand: Expression): Expression {
  const args = [operand];
  const scalar = commonScalar(args);
  const each = unaryFunction(name, scalar) ?? refuse(name, args);
  const type = componentwiseType(name, args, scalar);
  return operation({ form: 'operator', name, type, args, compute: componentwise(each, partCount(type)) });
}

export function binary(name: string, left: Expression, right: Expression): Expression {
  const shifts = name === '<<' || name === '>>';
  const scalar = shifts ? commonScalar([left], [right]) : commonScalar([left, right]);
  const args = [convertScalar(left, scalar), convertScalar(right, shifts ? 'u32' : scalar)];
  const each = binaryFunction(name, scalar) ?? refuse(name, args);
  const type = componentwiseType(name, args, name in COMPARISONS ? 'bool' : scalar);
  if (!'+-*/%'.includes(name) && partCount(left.type) !== partCount(right.type)) refuse(name, args);

  const known = isConstant(right) ? numbersIn(right.value) : [];
  if ((name === '/' || name === '%') && isInteger(scalar) && known.includes(0))
    invalid('This divides by zero.');
  if (shifts && scalar !== 'abstract-int' && known.some((bits) => bits >= 32)) {
    invalid('A constant shift must be less than 32.');
  }
  return operation({ form: 'operator', name, type, args, compute: componentwise(each, partCount(type)) });
}
