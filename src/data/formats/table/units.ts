import { isMissing, isNumber, type Cell } from '../cell.ts';
import { Tally, type Sighting } from '../tally.ts';

const withUnit = /^\s*(\S{0,40}\d)\s?([°\p{L}][\p{L}/²³]{0,9})\s*$/u;
const partOfDate = /^(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec|([ap]m|st|nd|rd|th)$)/i;

/** The number and the unit of a cell such as "5.2 kg". */
export function splitUnit(text: string): { number: string; unit: string } | undefined {
  const [, number, unit] = withUnit.exec(text) ?? [];
  return number && isNumber(number) && !partOfDate.test(unit) ? { number, unit } : undefined;
}

/** Collects a column for as long as every cell has the same unit. */
export class Measures {
  tally? = new Tally();
  unit?: string;
  /** The cell with a second unit, if that is what ended it. */
  clash?: Sighting;

  add(cell: Cell, line: number): void {
    if (!this.tally) return;
    if (isMissing(cell)) return this.tally.add(null, line);
    const measure = splitUnit(String(cell));
    this.unit ??= measure?.unit;
    if (measure && measure.unit === this.unit) return this.tally.add(measure.number, line);
    if (measure) this.clash = { text: String(cell), line };
    this.tally = undefined;
  }
}
