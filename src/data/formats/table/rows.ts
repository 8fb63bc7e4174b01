// What a single row is, before the table around it is known.
import { isBlank, isMissing, isNumber, type Cell } from '../cell.ts';
import { FormatError } from '../errors.ts';
import type { Row } from '../types.ts';
import { splitRows } from './split.ts';

const SAMPLE_ROWS = 200;
const SAMPLE_CHARACTERS = 2 ** 18;

export const textOf = (cell: Cell | undefined): string => String(cell ?? '').trim();
export const hasNumber = (row: Row): boolean => row.cells.some(isNumber);
export const filledCount = (row: Row): number => row.cells.filter((cell) => !isBlank(cell)).length;
export const usedWidth = (row: Row): number => row.cells.findLastIndex((cell) => !isBlank(cell)) + 1;

/** Empty, or Markdown's rule under a header or fence after a table. */
export function isEmpty({ cells }: Row): boolean {
  const isRule = (cell: Cell) => typeof cell === 'string' && /^\s*(:-+:?|[-=+|:]{3,}|```\w*)\s*$/.test(cell);
  return cells.every((cell) => isBlank(cell) || isRule(cell));
}

/** Starts like a comment. Data can too, such as the colour #ff0000 or a column named "#". */
export function startsAsComment({ cells: [first] }: Row): boolean {
  return typeof first === 'string' && /^\s*(#|%|\/\/)/.test(first) && !isMissing(first);
}

/** A comment, in a table whose rows have `width` fields. */
export function isComment(row: Row, width: number): boolean {
  if (!startsAsComment(row)) return false;
  return (
    row.cells.length !== width ||
    width === 1 ||
    /^\s*(#+|%+|\/\/)\s/.test(row.cells.join(row.cells[0] === '#' && hasNumber(row) ? ' ' : ','))
  );
}

/** The most frequent of `items`; the earliest wins a tie. */
export function commonest<T>(items: T[]): T {
  const tallies = new Map<T, number>();
  for (const item of items) tallies.set(item, (tallies.get(item) ?? 0) + 1);
  const most = Math.max(...tallies.values());
  return items.find((item) => tallies.get(item) === most)!;
}

/** The first rows that are not empty, and all rows from the start again. */
export function peek(rows: Iterable<Row>): { sample: Row[]; all: Iterable<Row> } {
  const iterator = rows[Symbol.iterator]();
  const sample: Row[] = [];
  const seen: Row[] = [];
  while (sample.length < SAMPLE_ROWS) {
    const { done, value } = iterator.next();
    if (done) break;
    if (!isEmpty(value)) sample.push(value);
    if (sample.at(-1) === value || seen.length < 100 * SAMPLE_ROWS) seen.push(value);
  }
  function* all() {
    yield* seen;
    yield* { [Symbol.iterator]: () => iterator };
  }
  return { sample, all: all() };
}

/** The first rows as one delimiter would split them, up to any broken quote. */
export function firstRows(text: string, delimiter: string): Row[] {
  const rows: Row[] = [];
  try {
    for (const row of splitRows(text.slice(0, SAMPLE_CHARACTERS), delimiter)) {
      if (!isEmpty(row) && rows.push(row) === SAMPLE_ROWS) break;
    }
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
  }
  if (text.length > SAMPLE_CHARACTERS && rows.length > 1) rows.pop();
  return rows;
}

/** The same without comments, unless they hold all the numbers. */
export function trySplit(text: string, delimiter: string): Row[] {
  const rows = firstRows(text, delimiter);
  const uncommented = rows.filter((row) => !startsAsComment(row));
  return uncommented.some(hasNumber) || !rows.some(hasNumber) ? uncommented : rows;
}

/** Names without blanks or repeats, since the user picks columns by name. */
export function uniqueNames(names: string[]): string[] {
  const taken = new Set<string>();
  const copies = new Map<string, number>();
  return names.map((written, index) => {
    const wanted = written || `Column ${index + 1}`;
    let name = wanted;
    while (taken.has(name)) {
      copies.set(wanted, (copies.get(wanted) ?? 1) + 1);
      name = `${wanted} (${copies.get(wanted)})`;
    }
    taken.add(name);
    return name;
  });
}
