// From cells to numeric columns.
import { count, plural } from '../../element.ts';
import { isMissing, type Cell } from '../cell.ts';
import { FormatError, quote, type Reading } from '../errors.ts';
import { checkLength, limits } from '../limits.ts';
import { decimalMark, provenMark } from '../notation.ts';
import { Tally, type Sighting } from '../tally.ts';
import type { Column, Field, Fields, Grid, Table } from '../types.ts';
import { fieldRows } from './fields.ts';
import { textOf } from './rows.ts';
import { Measures, splitUnit } from './units.ts';

const PREVIEW_ARRAY_COLUMNS = 32;

/** Numbers a column's texts in order of appearance. */
class Labels {
  readonly codes = new Map<string, number>();

  encode(cell: Cell): Cell {
    if (isMissing(cell)) return null;
    const text = textOf(cell);
    if (!this.codes.has(text)) this.codes.set(text, this.codes.size);
    return this.codes.get(text)!;
  }
}

interface Collected {
  name: string;
  tally: Tally;
  labels?: Labels;
  measures?: Measures;
}

function collector(name: string, reading: Reading): Collected {
  if (reading.labels?.includes(name)) return { name, tally: new Tally(), labels: new Labels() };
  // Measures look like text to the search for a header, which may therefore have taken the first of them.
  const isNamed = reading.header !== false && !splitUnit(name);
  return { name, tally: new Tally(), measures: isNamed ? new Measures() : undefined };
}

function collect({ tally, labels, measures }: Collected, cell: Cell, line: number): void {
  tally.add(labels ? labels.encode(cell) : cell, line);
  measures?.add(cell, line);
}

const isNumeric = ({ tally }: Collected) => tally.numbers >= Math.max(tally.texts, Math.min(1, tally.rows));

function finish(all: Collected[], reading: Reading, unit: string, notes: string[]): Column[] {
  const at = ({ text, line }: Sighting) => `${quote(text)} on ${unit} ${count(line)}`;
  const hasUnit = ({ measures }: Collected) => measures?.tally && measures.unit;
  const numeric = all
    .map((column) => (hasUnit(column) ? { ...column, tally: column.measures!.tally! } : column))
    .filter(isNumeric);
  const elsewhere = provenMark(numeric.map(({ tally }) => tally));
  for (const { name, tally, measures } of all.filter((column) => !isNumeric(column))) {
    if (measures?.clash) {
      notes.push(
        `Column ${quote(name)} is left out, since it mixes units: ${at(tally.firstText!)} and ${at(measures.clash)}.`,
      );
    }
    if (tally.numbers < tally.texts / 10 || tally.numbers === 0) continue;
    notes.push(
      `Column ${quote(name)} is left out, since it holds more text than numbers, such as ${at(tally.firstText!)}.`,
    );
  }
  return numeric.map((column) => {
    const { name, tally, labels } = column;
    const mark = decimalMark(tally, reading, elsewhere, unit);
    const { values, missing } = tally.finish(mark);
    const note = (text: string) => notes.push(`Column ${quote(name)}: ${text}`);
    const grouped = tally.undecided[mark === '.' ? ',' : '.'];
    if (grouped && !reading.comma) note(`${at(grouped)} is read as thousands, going by the other numbers.`);
    if (tally.decimal['.'] && tally.decimal[',']) {
      note(`both ${at(tally.decimal['.'])} and ${at(tally.decimal[','])} are read as decimals.`);
    }
    if (tally.firstText) {
      note(
        `${at(tally.firstText)} is not a number. Such cells count as missing (${count(tally.texts)} in all).`,
      );
    }
    if (missing.length > tally.texts) note(`${plural(missing.length, 'cell is', 'cells are')} missing.`);
    if (hasUnit(column)) note(`the unit ${quote(column.measures!.unit!)} is left off.`);
    if (tally.firstPercent) note(`percentages such as ${at(tally.firstPercent)} are divided by 100.`);
    if (tally.firstRounded) note(`${at(tally.firstRounded)} has too many digits, and is rounded.`);
    return { name, values, missing, ...(labels && { labels: [...labels.codes.keys()] }) };
  });
}

function noNumbers(all: Collected[], unit: string): FormatError {
  const example = all.findLast(({ tally }) => tally.firstText)?.tally.firstText;
  const cause = example ? `: ${quote(example.text)} on ${unit} ${count(example.line)} is not a number` : '';
  return new FormatError(`There is no column of numbers${cause}.`);
}

export function gridToTable({ names, rows, unit, reading, notes, sheets }: Grid): Table {
  const all = names.map((name) => collector(name, reading));
  const preview: string[][] = [];
  let rowCount = 0;
  for (const { cells, line } of rows) {
    if (rowCount++ < limits.previewRows) preview.push(names.map((_, column) => textOf(cells[column])));
    if (rowCount > limits.values) checkLength(rowCount, 'The table has at least', 'rows');
    for (let column = 0; column < all.length; column++) collect(all[column], cells[column] ?? null, line);
  }
  const columns = finish(all, reading, unit, notes);
  if (rowCount === 1 && columns.length === 0 && !reading.header) {
    throw new FormatError(`The file holds only ${quote(preview[0].join(' '))}, and no rows of numbers.`);
  }
  if (rowCount === 0 || columns.length === 0) throw noNumbers(all, unit);
  const isShown = (_: string, column: number) =>
    names[column] !== `Column ${column + 1}` || all[column].tally.numbers + all[column].tally.texts > 0;
  const shown = { names: names.filter(isShown), rows: preview.map((row) => row.filter(isShown)) };
  return { columns, notes, preview: shown, reading, ...(sheets && { sheets }) };
}

export function fieldsToTable({ fields, notes }: Fields, reading: Reading): Table {
  const all = fields.flatMap(({ name, cells }) => {
    if (cells instanceof Float64Array) return [];
    const column = collector(name, reading);
    cells.forEach((cell, index) => collect(column, cell, index + 1));
    return column;
  });
  const finished = new Map(finish(all, reading, 'item', notes).map((column) => [column.name, column]));
  const columns = fields.flatMap(({ name, cells, ...declared }: Field) => {
    const column = cells instanceof Float64Array ? { name, values: cells, missing: [] } : finished.get(name);
    return column ? { ...column, ...declared } : [];
  });
  if (columns.length === 0) throw noNumbers(all, 'item');
  const { names, rows } = fieldRows(fields, limits.previewRows, PREVIEW_ARRAY_COLUMNS);
  return {
    columns,
    notes,
    preview: { names, rows: Array.from(rows, ({ cells }) => cells.map(textOf)) },
    reading,
  };
}
