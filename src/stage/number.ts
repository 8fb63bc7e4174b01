/** A number as a cell shows it: whole 32-bit numbers in full, and others to five digits. */
export function shortNumber(value: number): string {
  if (Number.isInteger(value) && Math.abs(value) <= 0xffffffff)
    return Object.is(value, -0) ? '-0' : String(value);
  if (!Number.isFinite(value)) return String(value).replace('Infinity', '∞');
  const size = Math.abs(value);
  if (size >= 1e9 || size < 1e-5) return Number(value.toPrecision(3)).toExponential().replace('+', '');
  return String(size >= 1e5 ? Math.round(value) : Number(value.toPrecision(5)));
}
