import { count } from '../../element.ts';
import type { Cell } from '../cell.ts';
import { FormatError, quote } from '../errors.ts';
import type { Fields, Grid, ReadOptions } from '../types.ts';
import { csvCell, inParts } from '../write.ts';
import { fieldRows, rowCountOf } from './fields.ts';
import { openTable } from './read.ts';

const ROWS_PER_BLOCK = 2 ** 12;

/** Many lines, kept as few long strings: millions of short ones would take several times the memory. */
class Lines {
  length = 0;
  private readonly blocks: { text: string; ends: Uint32Array }[] = [];
  private open: string[] = [];

  push(line: string): void {
    this.length++;
    if (this.open.push(line) < ROWS_PER_BLOCK) return;
    let end = 0;
    this.blocks.push({
      text: this.open.join(''),
      ends: Uint32Array.from(this.open, ({ length }) => (end += length)),
    });
    this.open = [];
  }

  at(index: number): string {
    const block = this.blocks[Math.floor(index / ROWS_PER_BLOCK)];
    const row = index % ROWS_PER_BLOCK;
    return block ? block.text.slice(block.ends[row - 1] ?? 0, block.ends[row]) : this.open[row];
  }
}

function asRows(source: Grid | Fields): Pick<Grid, 'names' | 'rows'> {
  if (!('fields' in source)) return source;
  const [first, ...others] = source.fields;
  const misfit = others.find((field) => rowCountOf(field) !== rowCountOf(first));
  if (!misfit) return fieldRows(source.fields);
  throw new FormatError(
    `${quote(first.name)} and ${quote(misfit.name)} differ in length, so they do not form rows.`,
  );
}

/**
 * A table's whole rows as CSV, text included: row `i` of the output is row `order[i]` of the file.
 * The file is read again, so pass the options that `readTable` was given.
 * @example await writeRows(file, (await gpu.sort(keys)).order)
 */
export async function writeRows(
  file: Blob,
  order: Uint32Array,
  { onProgress, ...reading }: ReadOptions = {},
): Promise<Blob> {
  const source = await openTable(file, reading, (share) => onProgress?.(share / 2));
  // Semicolons stay, so that the spreadsheet that wrote the file opens it again.
  const delimiter = 'reading' in source && source.reading.delimiter?.trim() === ';' ? ';' : ',';
  const write = (cell: Cell) =>
    delimiter === ';' && /^-?\d[\d,.]*$/.test(String(cell)) ? String(cell) : csvCell(cell);
  const { names, rows } = asRows(source);
  const lines = new Lines();
  for (const { cells } of rows)
    lines.push(`${names.map((_, i) => write(cells[i] ?? null)).join(delimiter) || '""'}\n`);
  const stray = order.find((row) => row >= lines.length);
  if (stray !== undefined)
    throw new Error(`The order names row ${count(stray)}, but the table has ${count(lines.length)}.`);
  const body = inParts(
    order.length,
    (index) => lines.at(order[index]),
    (share) => onProgress?.((1 + share) / 2),
  );
  return new Blob([`${names.map(csvCell).join(delimiter)}\n`, ...body], { type: 'text/csv' });
}
