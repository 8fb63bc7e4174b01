import type { CompactOptions as Test } from '../cpu/compact.ts';
import { type ElementType, integerRange, SMALLEST_NORMAL, typeOf, type Values } from '../data/element.ts';
import { literal } from './prelude.ts';

const SYMBOLS = { lt: '<', le: '<=', gt: '>', ge: '>=', eq: '==' };

type Comparison = keyof typeof SYMBOLS;

const isPlainFloat = (value: number): boolean =>
  value === 0 || (Math.abs(value) >= SMALLEST_NORMAL && Number.isFinite(Math.fround(value)));

/** A GPU may flush subnormals and mishandle NaN, so floats among such values travel and are tested as bits. */
function needsBits(values: Values, { operand }: Required<Test>): boolean {
  return typeOf(values) === 'f32' && !(values.every(isPlainFloat) && isPlainFloat(operand));
}

/** WGSL for the element type `T` and for the function `name(x)`, which decides just as JavaScript would. */
export function testSource(values: Values, test: Required<Test>, name = 'keeps'): string {
  const asBits = needsBits(values, test);
  const keep = test.keep === 'nonzero' || test.keep === 'ne' ? 'eq' : test.keep;
  const operand = test.keep === 'nonzero' ? 0 : test.operand;
  const negates = (keep !== test.keep) !== test.invert;
  const type = typeOf(values);

  let passes: string;
  if (keep === 'even' || keep === 'odd') passes = parity(type, asBits, keep === 'odd' ? 1 : 0);
  else if (type === 'f32') passes = compareFloat(keep, operand, asBits);
  else passes = compareInteger(type, keep, operand);
  if (negates) passes = /^x == [^&]*$/.test(passes) ? passes.replace('==', '!=') : `!(${passes})`;

  return [asBits ? BIT_HELPERS : `alias T = ${type};`, `fn ${name}(x: T) -> bool { return ${passes}; }`].join(
    '\n',
  );
}

const BIT_HELPERS = `alias T = u32; // The bits of an f32.
fn size(x: T) -> i32 { return i32(x & 0x7fffffff); }
fn rank(x: T) -> i32 { return select(size(x), -size(x), x >= 0x80000000); }`;

function parity(type: ElementType, asBits: boolean, remainder: number): string {
  if (type !== 'f32') return `(x & 1) == ${remainder}`;
  const size = asBits ? 'bitcast<f32>(size(x))' : 'abs(x)';
  const matches = `${size} - 2 * floor(${size} * 0.5) == ${remainder}`;
  return asBits ? `(size(x) == 0 || (size(x) >= 0x800000 && size(x) < 0x7f800000)) && ${matches}` : matches;
}

/** `x < 2.5` is `x < 3`, and `x <= 2.5` is `x <= 2`. */
const roundsUp = (comparison: Comparison): boolean => comparison === 'lt' || comparison === 'ge';

function compareInteger(type: 'u32' | 'i32', comparison: Comparison, operand: number): string {
  const [lowest, highest] = integerRange[type];
  const bound = roundsUp(comparison) ? Math.ceil(operand) : Math.floor(operand);
  if (comparison === 'eq' && (bound !== operand || bound < lowest || bound > highest)) return 'false';
  if (bound < lowest || bound > highest) return String(bound > highest === comparison.startsWith('l'));
  return `x ${SYMBOLS[comparison]} ${bound}`;
}

function compareFloat(comparison: Comparison, operand: number, asBits: boolean): string {
  const nearest = Math.fround(operand);
  if (comparison === 'eq' && nearest !== operand) return 'false';
  // Neighbouring floats have neighbouring ranks.
  const size = new Uint32Array(Float32Array.of(Math.abs(nearest)).buffer)[0];
  const nudge = roundsUp(comparison) ? Number(nearest < operand) : -Number(nearest > operand);
  const rank = (nearest < 0 ? -size : size) + nudge;
  if (asBits) return `size(x) <= 0x7f800000 && rank(x) ${SYMBOLS[comparison]} ${rank}`;

  const bound = Math.sign(rank) * new Float32Array(Uint32Array.of(Math.abs(rank)).buffer)[0];
  if (!Number.isFinite(bound)) return String(bound > 0 === comparison.startsWith('l'));
  return `x ${SYMBOLS[comparison]} ${literal(bound, 'f32')}`;
}
