import { isMissing, readCell, type Cell, type Mark } from './cell.ts';
import { AmbiguousError, quote, type Choice, type Reading } from './errors.ts';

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

/** The one decimal mark that these columns prove, if they agree. */
export function provenMark(tallies: Tally[]): Mark | undefined {
  const marks = (['.', ','] as const).filter((mark) => tallies.some((tally) => tally.decimal[mark]));
  return marks.length === 1 ? marks[0] : undefined;
}

/**
 * The decimal mark of a column: the user's word, else its own cells, else `elsewhere` (the other columns).
 * Semicolons between fields come from countries where 1.234 is a whole number, so there a dot is in doubt too.
 */
export function decimalMark(tally: Tally, reading: Reading, elsewhere?: Mark, unit = 'line'): Mark {
  if (reading.comma === 'decimal') return ',';
  if (reading.comma === 'thousands') return '.';
  const isMixed = tally.decimal['.'] && tally.decimal[','];
  const proven = isMixed ? undefined : (provenMark([tally]) ?? elsewhere);
  if (proven) return proven;
  const doubt = tally.undecided[','] ?? ((isMixed || reading.delimiter === ';') && tally.undecided['.']);
  if (!doubt) return '.';
  const mark = doubt === tally.undecided[','] ? 'comma' : 'dot';
  throw new AmbiguousError(
    `${quote(doubt.text)} on ${unit} ${doubt.line} is ambiguous: the ${mark} could mark thousands or decimals.`,
    markChoices(doubt.text),
  );
}

/** The readings of a number such as 1,234 or 1.234. */
export function markChoices(text: string): Choice[] {
  const { value, decimal, undecided } = readCell(text)!;
  const choices: Choice[] = [];
  const valueWith = (mark: Mark) => (undecided && undecided !== mark ? Math.round(value * 1000) : value);
  if (decimal !== ',') {
    const label = text.includes(',') ? 'Commas mark thousands' : 'Dots mark decimals';
    choices.push({ label: `${label}: ${valueWith('.')}`, reading: { comma: 'thousands' } });
  }
  if (decimal !== '.') {
    const label = text.includes(',') ? 'Commas mark decimals' : 'Dots mark thousands';
    choices.push({ label: `${label}: ${valueWith(',')}`, reading: { comma: 'decimal' } });
  }
  return choices;
}

/** Asks whether the commas in `text`, which also reads as one number, separate values. */
export function commaQuestion({ text, line }: Sighting): AmbiguousError {
  const choices = markChoices(text);
  const meanings = choices.map(({ reading }) => (reading.comma === 'decimal' ? 'decimals' : 'thousands'));
  return new AmbiguousError(
    `${quote(text)} on line ${line} is ambiguous: the comma could separate values or columns, or mark ${meanings.join(' or ')}.`,
    [
      { label: `Commas separate values: ${text.split(',').join(' and ')}`, reading: { comma: 'separator' } },
      ...choices,
    ],
  );
}

/**
 * Lines that each read as one number may also be fields between commas. Returns whether they are fields,
 * and asks where the digits do not tell.
 */
export function commasSeparate(lines: Sighting[], reading: Reading): boolean {
  if (reading.comma) return reading.comma === 'separator';
  const withComma = lines.filter(({ text }) => text.includes(','));
  if (withComma.length === 0) return false;
  if (lines.some(({ text }) => !readCell(text) && !isMissing(text))) return true;
  if (withComma.some(({ text }) => /^,|,$/.test(text))) return true;

  const parts = lines.map(({ text }) => text.split(','));
  const widens = parts.some((fields, i) => i > 0 && fields.length > parts[i - 1].length);
  if (widens || withComma.some(({ text }) => /\d\s\d|\.\d{3},|,0\d\d\.\d/.test(text))) return false;
  // Decimals that vary in length have had their trailing zeros trimmed, so 1,5 above 2,10 is two columns.
  const tails = withComma.map(({ text }) => text.slice(text.lastIndexOf(',') + 1));
  const varies = tails.some((tail) => tail.length !== tails[0].length);
  const isPadded = tails.some((tail) => /^0\d/.test(tail));
  if (varies && !isPadded && tails.some((tail) => /^\d+0$/.test(tail))) return true;
  if (isPadded && withComma.some(({ text }) => readCell(text)?.decimal === ',')) return false;
  throw commaQuestion(withComma[0]);
}
