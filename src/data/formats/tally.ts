import { isMissing, readCell, type Cell, type Mark } from './cell.ts';

export interface Sighting {
  text: string;
  line: number;
}

// What is still to be done to a row once the whole column has been seen.
const MISSING = 1;
const PERCENT = 2;
const UNDECIDED = { '.': 4, ',': 8 };

function grown<T extends Float64Array | Uint8Array>(array: T, length: number): T {
  const larger = new (array.constructor as new (length: number) => T)(length);
  larger.set(array);
  return larger;
}

/** Collects one column in a single pass, keeping no text, along with what it shows about its notation. */
export class Tally {
  rows = 0;
  numbers = 0;
  texts = 0;
  firstText?: Sighting;
  firstPercent?: Sighting;
  /** The first whole number that is too long for a double. */
  firstRounded?: Sighting;
  readonly decimal: Partial<Record<Mark, Sighting>> = {};
  readonly undecided: Partial<Record<Mark, Sighting>> = {};
  private values = new Float64Array(2);
  private flags = new Uint8Array(2);

  add(cell: Cell, line: number): void {
    const row = this.rows++;
    if (typeof cell === 'number') return this.store(row, cell);
    const text = cell ?? '';
    const spelling = readCell(text);
    if (!spelling) {
      if (!isMissing(text) && this.texts++ === 0) this.firstText = { text, line };
      return this.flag(row, MISSING);
    }
    const { value, decimal, undecided, percent } = spelling;
    this.store(row, value);
    if (decimal) this.decimal[decimal] ??= { text, line };
    if (undecided) {
      this.undecided[undecided] ??= { text, line };
      this.flag(row, UNDECIDED[undecided]);
    }
    if (percent) {
      this.firstPercent ??= { text, line };
      this.flag(row, PERCENT);
    }
    if (text.length > 15 && !Number.isSafeInteger(value) && /^-?\d+$/.test(text)) {
      if (BigInt(text) !== BigInt(value)) this.firstRounded ??= { text, line };
    }
  }

  /** The column's values, where `decimal` is its decimal mark and the other mark groups thousands. */
  finish(decimal: Mark): { values: Float64Array; missing: number[] } {
    const values = new Float64Array(this.rows);
    values.set(this.values.subarray(0, this.rows));
    this.values = new Float64Array(0);
    const thousands = UNDECIDED[decimal === '.' ? ',' : '.'];
    const missing: number[] = [];
    for (let row = 0; row < Math.min(this.rows, this.flags.length); row++) {
      const flags = this.flags[row];
      if (flags & thousands) values[row] = Math.round(values[row] * 1000);
      if (flags & PERCENT) values[row] = Number((values[row] / 100).toPrecision(15));
      if (flags & MISSING) {
        values[row] = NaN;
        missing.push(row);
      }
    }
    return { values, missing };
  }

  private store(row: number, value: number): void {
    if (row >= this.values.length) this.values = grown(this.values, 2 * row);
    this.values[row] = value;
    this.numbers++;
  }

  private flag(row: number, flag: number): void {
    if (row >= this.flags.length) this.flags = grown(this.flags, 2 * row);
    this.flags[row] |= flag;
  }
}
