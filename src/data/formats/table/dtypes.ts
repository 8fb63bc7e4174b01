import { float16ToFloat32 } from 'npyjs';
import { FormatError } from '../errors.ts';

type Getter = (view: DataView, at: number, little: boolean) => number | bigint;

/** NumPy's longdouble: 80 bits padded to 12 or 16 bytes on x86, and 128 bits on other processors. */
export const extended: Getter = (view, at) => {
  const top = view.getUint16(at + 8, true);
  return wideFloat(top, Number(view.getBigUint64(at, true)) / 2 ** 63);
};
const quadruple: Getter = (view, at, little) => {
  const [high, low] = (little ? [8, 0] : [0, 8]).map((offset) => view.getBigUint64(at + offset, little));
  const fraction = (1n << 112n) | (BigInt.asUintN(48, high) << 64n) | low;
  return wideFloat(Number(high >> 48n), Number(fraction) / 2 ** 112);
};

function wideFloat(signAndExponent: number, significand: number): number {
  const sign = signAndExponent >> 15 ? -1 : 1;
  const exponent = signAndExponent & 0x7fff;
  if (exponent === 0x7fff) return significand === 1 ? sign * Infinity : NaN;
  const value = sign * significand * 2 ** (exponent - 16383);
  if (!Number.isFinite(value)) throw new FormatError('The array holds a value beyond the range of a double.');
  return value;
}

/** How to read one item, by NumPy's code for its kind and size. */
export const getters: Record<string, Getter> = {
  b1: (view, at) => Number(view.getUint8(at) !== 0),
  i1: (view, at) => view.getInt8(at),
  u1: (view, at) => view.getUint8(at),
  i2: (view, at, little) => view.getInt16(at, little),
  u2: (view, at, little) => view.getUint16(at, little),
  i4: (view, at, little) => view.getInt32(at, little),
  u4: (view, at, little) => view.getUint32(at, little),
  i8: (view, at, little) => view.getBigInt64(at, little),
  u8: (view, at, little) => view.getBigUint64(at, little),
  f2: (view, at, little) => float16ToFloat32(view.getUint16(at, little)),
  f4: (view, at, little) => view.getFloat32(at, little),
  f8: (view, at, little) => view.getFloat64(at, little),
  f12: extended,
  f16: quadruple,
};

export const unreadable: Record<string, string> = {
  c: 'complex numbers',
  U: 'text',
  S: 'text',
  O: 'pickled Python objects',
  M: 'dates',
  m: 'time spans',
  V: 'raw bytes',
};

/** The header does not say which longdouble it is, but only the x86 one spells out its leading 1. */
export function isExtended(data: DataView, offset: number, stride: number): boolean {
  let seen = false;
  for (let at = offset; at + 16 <= data.byteLength; at += stride) {
    const hasExponent = (data.getUint16(at + 8, true) & 0x7fff) !== 0;
    if (hasExponent !== data.getUint8(at + 7) >= 0x80) return false;
    seen ||= hasExponent && Math.abs((data.getUint16(at + 8, true) & 0x7fff) - 16383) < 1075;
  }
  return seen;
}
