function rounded(value: number, digits: number): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: digits });
}

/** In the largest unit of which there is at least one. The space does not break. */
function inUnits(value: number, units: [size: number, name: string][]): string {
  const near = Number(value.toPrecision(3));
  const [size, name] = units.findLast(([size]) => near >= size) ?? units[0];
  return `${rounded(near / size, 3)}\u00a0${name}`;
}

export function formatTime(ms: number): string {
  return inUnits(ms, [
    [1e-6, 'ns'],
    [1e-3, 'µs'],
    [1, 'ms'],
    [1e3, 's'],
  ]);
}

/** Elements a second. */
export function formatRate(rate: number): string {
  return inUnits(rate, [
    [1, '/s'],
    [1e3, 'k/s'],
    [1e6, 'M/s'],
    [1e9, 'G/s'],
  ]);
}

export function formatBandwidth(bytes: number, ms: number): string {
  return inUnits((bytes / ms) * 1000, [
    [1e6, 'MB/s'],
    [1e9, 'GB/s'],
  ]);
}

/** For figures that are no surer than this. */
export function roughly(value: number): string {
  return rounded(value, 2);
}

export function formatRatio(ratio: number): string {
  return `${roughly(ratio)}×`;
}
