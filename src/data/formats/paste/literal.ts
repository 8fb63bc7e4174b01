import { readWord } from '../cell.ts';

const suffix = String.raw`_?(?:[iuf](?:8|16|32|64|128|size)|u?ll?|ll?u|[ufhnd])?`;
const prefixed = new RegExp(
  String.raw`^(0x[\da-f]+|0b[01]+|0o[0-7]+)(?:[iu](?:8|16|32|64|128|size)|u?ll?|ll?u|[uin])?$`,
  'i',
);
const decimal = new RegExp(String.raw`^((?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?)${suffix}$`, 'i');
const namespace = /^(?:np|numpy|jnp|cp|torch|math|Number|Float|Double|float|double|f32|f64)(?:\.|::)/;

/** Reads a number as source code spells it, suffixes and digit separators included. */
export function readLiteral(token: string): number | undefined {
  const sign = token[0] === '-' ? -1 : 1;
  const body = token.replace(/^[-+]/, '');
  const digits = body.replace(/(?<=[\da-f])[_'](?=[\da-fiu])/gi, '');
  const match = prefixed.exec(digits) ?? decimal.exec(digits);
  if (match) return Number.isFinite(Number(match[1])) ? sign * Number(match[1]) : undefined;
  const word = body
    .replace(namespace, '')
    .replace(/^POSITIVE_|(?<=^(?:NaN|Inf))(?:16|32)$|(?<=^(?:True|False))_$/, '')
    .replace(/^NEG(?:ATIVE)?_/, '-');
  const value = readWord(word);
  return value === undefined ? undefined : sign * value;
}

/** Why a token is not a number, as the end of a sentence that starts with the token. */
export function diagnose(word: string): string {
  const token = word.slice(0, 100);
  if (/^[-+]?[\d.]+(e[-+]?\d+)?([-+][\d.]+(e[-+]?\d+)?)?(j|i|im)$/i.test(token)) {
    return 'is a complex number, and only real numbers can be read';
  }
  if (/^[-+]?[\d.]+e[-+]?\d+$/i.test(token)) return 'is too large to be a number';
  if (/^-?[\d.]+((:|\.\.[=<]?)-?\d[\d.]*)+$/.test(token))
    return 'is a range expression, not a list of numbers';
  if (/^\d+([-/.])\d+\1\d+/.test(token)) return 'looks like a date, not a number';
  if (/^[-+*/^%]+$|^[-+]?[\d.]+([-+*/^]|<<|>>)/.test(token)) {
    return 'belongs to an expression, not a list of numbers';
  }
  return 'is not a number';
}
