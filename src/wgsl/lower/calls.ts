import { ATOMICS } from '../arithmetic.ts';
import { builtinCall, isBuiltin } from '../builtins.ts';
import { bitcast, construct, constructInferred } from '../composites.ts';
import { convert, isConstant } from '../conversions.ts';
import { invalid, unsupported } from '../errors.ts';
import type { Expression, MemoryPlace } from '../form.ts';
import { structType } from '../layout.ts';
import { isPacking, packingCall } from '../packing.ts';
import type { ExpressionSyntax, Syntax } from '../parse.ts';
import { BOOL, sameType, type ScalarKind, scalarType, type Type, typeName, U32 } from '../types.ts';
import {
  type Context,
  emit,
  lookUp,
  newLocal,
  type Operand,
  placed,
  settled,
  siteAt,
  temporary,
} from './context.ts';
import { lowerPlace, lowerValue } from './expressions.ts';
import { lowerFunctionBody } from './functions.ts';
import { checkWritable, inMemory, load } from './places.ts';
import { lowerType, namedType, nameOf, pointeeOf, templateOf } from './type-names.ts';

type Call = Syntax<'call-expression'>;

const COMPARE_EXCHANGE = 'atomicCompareExchangeWeak';

const UNTRACED_BUILTIN =
  /^(subgroup|quad|texture|dpd[xy]|fwidth|(un)?pack2x16float)|^(frexp|modf|determinant|transpose|reflect|refract|faceForward|quantizeToF16)$/;

/** Gives nothing for a function that returns nothing. */
export function lowerCall(context: Context, call: Call): Expression | undefined {
  const name = nameOf(call.function);
  const template = call.templateArgs ?? templateOf(call.function);
  const values = (): Expression[] => call.arguments.map((argument) => lowerValue(context, argument));

  const declared = lookUp(context, name);
  if (declared?.kind === 'function') return lowerUserCall(context, call, declared.syntax);
  if (declared && declared.kind !== 'type') invalid(`'${name}' is not a function here.`);
  if (!declared && template.length === 0 && /^(array|vec[234])$/.test(name))
    return constructInferred(name, values());
  const type = namedType(context, name, template);
  if (type) return construct(type, values());
  if (Object.hasOwn(ATOMICS, name)) return lowerAtomic(context, call, name);

  switch (name) {
    case 'select':
      return lowerSelect(context, call, values());
    case 'bitcast':
      expectArguments(call, 1);
      return bitcast(lowerType(context, template[0] ?? invalid('bitcast needs a type.')), values()[0]);
    case 'arrayLength':
      return lowerArrayLength(context, call);
    case 'workgroupUniformLoad':
      return lowerUniformLoad(context, call);
    case 'workgroupBarrier':
    case 'storageBarrier':
      expectArguments(call, 0);
      emitBarrier(context, call, name);
      return undefined;
  }
  if (isBuiltin(name)) return builtinCall(name, values());
  if (isPacking(name)) return packingCall(name, values());
  return UNTRACED_BUILTIN.test(name)
    ? unsupported(`The built-in ${name}`)
    : invalid(`'${name}' is not declared.`);
}

function expectArguments(call: Call, count: number): void {
  if (call.arguments.length === count) return;
  const wanted = `${count} argument${count === 1 ? '' : 's'}`;
  invalid(`'${nameOf(call.function)}' takes ${wanted}, but was given ${call.arguments.length}.`);
}

function memoryArgument(context: Context, call: Call): MemoryPlace {
  const place = lowerPlace(context, call.arguments[0], 'pointer');
  return inMemory(place) ? place : invalid(`'${nameOf(call.function)}' does not take a pointer to a local.`);
}

function emitBarrier(context: Context, call: Call, name: string): void {
  emit(context, { kind: 'barrier', name, site: siteAt(context, call, 'barrier', { name }) });
}

function lowerUniformLoad(context: Context, call: Call): Expression {
  expectArguments(call, 1);
  const place = memoryArgument(context, call);
  if (place.root.space !== 'workgroup') invalid('workgroupUniformLoad takes a pointer to workgroup memory.');
  emitBarrier(context, call, 'workgroupUniformLoad');
  const value =
    place.type.kind === 'atomic'
      ? emitAtomic(context, call, 'atomicLoad', place, true)!
      : load(context, call, place, true);
  emitBarrier(context, call, 'workgroupUniformLoad');
  return value;
}

function lowerArrayLength(context: Context, call: Call): Expression {
  expectArguments(call, 1);
  const array = memoryArgument(context, call);
  if (array.type.kind !== 'array' || array.type.count !== null) {
    invalid(`arrayLength takes an array without a fixed size, but this is ${typeName(array.type)}.`);
  }
  return { kind: 'length', type: U32, array };
}

function lowerSelect(context: Context, call: Call, args: Expression[]): Expression {
  const whole = builtinCall('select', args);
  if (whole.kind !== 'operation' || whole.args[2].type.kind === 'vector') return whole;
  const [ifFalse, ifTrue, test] = whole.args;
  if (isConstant(test)) return temporary(context, test.value ? ifTrue : ifFalse);
  const into = newLocal(context, whole.type);
  const site = siteAt(context, call, 'branch', { name: 'select', type: BOOL });
  emit(context, { kind: 'select', into, ifTrue, ifFalse, test: settled(context, test), site });
  return into;
}

function exchangeResult(scalar: ScalarKind): Type {
  return structType(`__atomic_compare_exchange_result<${scalar}>`, [
    { name: 'old_value', type: scalarType(scalar) },
    { name: 'exchanged', type: BOOL },
  ]);
}

function lowerAtomic(context: Context, call: Call, name: string): Expression | undefined {
  expectArguments(call, name === 'atomicLoad' ? 1 : name === COMPARE_EXCHANGE ? 3 : 2);
  return emitAtomic(context, call, name, memoryArgument(context, call));
}

function emitAtomic(
  context: Context,
  call: Call,
  name: string,
  place: MemoryPlace,
  broadcast = false,
): Expression | undefined {
  if (place.type.kind !== 'atomic') invalid(`${name} takes an atomic, but this is ${typeName(place.type)}.`);
  checkWritable(place);
  const { scalar } = place.type;
  const type = scalarType(scalar);
  const args = call.arguments
    .slice(1)
    .map((argument) => settled(context, typedValue(context, argument, type)));
  const into =
    name === 'atomicStore'
      ? undefined
      : newLocal(context, name === COMPARE_EXCHANGE ? exchangeResult(scalar) : type);
  const site = siteAt(context, call, 'atomic', { name, type, variable: place.root.variable });
  emit(context, { kind: 'atomic', name, into, place, args, site, broadcast });
  return into;
}

function typedValue(context: Context, syntax: ExpressionSyntax, type: Type): Expression {
  return placed(context.module, syntax, () => convert(lowerValue(context, syntax), type));
}

function lowerUserCall(context: Context, call: Call, callee: Syntax<'fn'>): Expression | undefined {
  const name = nameOf(call.function);
  if (context.callers.includes(callee)) invalid(`'${name}' calls itself, and WGSL has no recursion.`);
  if (context.callers.length === 0) invalid(`'${name}' cannot be called in a constant.`);
  expectArguments(call, callee.params.length);
  const outside: Context = { ...context, scope: { names: new Map() } };

  const args = callee.params.map((parameter, index): Operand => {
    const declared = parameter.name.typeRef ?? invalid('A parameter needs a type.');
    const argument = call.arguments[index];
    const target = pointeeOf(outside, declared);
    if (!target) return settled(context, typedValue(context, argument, lowerType(outside, declared)));
    const place = lowerPlace(context, argument, 'pointer');
    if (!sameType(place.type, target)) invalid(`Expected a pointer to ${typeName(target)}.`);
    return { kind: 'pointer', place };
  });

  const type = callee.returnType && lowerType(outside, callee.returnType);
  const body = lowerFunctionBody(context, callee, args, type);
  const into = type && newLocal(context, type);
  emit(context, { kind: 'call', into, body, site: siteAt(context, call, 'call', { name, type }) });
  return into;
}
