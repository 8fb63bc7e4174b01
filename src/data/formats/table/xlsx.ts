import { strFromU8, zipSync, type Unzipped } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import type { Cell } from '../cell.ts';
import { FormatError, quote, type Reading } from '../errors.ts';
import { checkLength } from '../limits.ts';
import type { Row } from '../types.ts';
import { hasNumber } from './rows.ts';

export interface Sheet {
  name: string;
  rows: Row[];
  /** All sheets of the workbook. */
  sheets: string[];
  notes: string[];
}

/** The library fills the whole rectangle up to the last cell, which a tiny file can place very far out. */
function checkExtent(xml: string): void {
  let [rows, columns] = [0, 1];
  for (const [tag, letters, row] of xml.matchAll(
    /<(?:\w+:)?(?:c|row) [^<>]*?\br=["']([A-Z]*)(\d+)["'][^<>]*>/g,
  )) {
    rows = Math.max(rows, Number(row));
    if (tag.endsWith('/>')) continue;
    columns = Math.max(
      columns,
      [...letters].reduce((index, letter) => index * 26 + parseInt(letter, 36) - 9, 0),
    );
  }
  checkLength(rows * columns, 'A sheet spans', 'cells');
}

function toCell(value: unknown): Cell {
  if (value instanceof Date) return value.toJSON()?.replace(/T00:00:00.000Z|.000Z/, '') ?? null;
  return typeof value === 'boolean' ? String(value).toUpperCase() : (value as Cell);
}

export async function readSheet(members: Unzipped, reading: Reading): Promise<Sheet> {
  for (const [path, bytes] of Object.entries(members))
    if (path.endsWith('.xml')) checkExtent(strFromU8(bytes));
  // Handed a compressed file, the library would unzip it again, in workers of its own.
  const workbook = await readXlsxFile(zipSync(members, { level: 0 }).buffer as ArrayBuffer).catch(
    (error: Error) => {
      throw new FormatError(`The workbook is damaged (${error.message}).`);
    },
  );
  const all = workbook.map(({ sheet, data }) => ({
    name: sheet,
    rows: data.map((cells, index) => ({ cells: cells.map(toCell), line: index + 1 })),
  }));
  const sheets = all.map(({ name }) => name);
  const isTable = ({ rows }: { rows: Row[] }) => rows.filter(hasNumber).length > 1;
  const chosen =
    reading.sheet === undefined
      ? (all.find(isTable) ?? all.find(({ rows }) => rows.some(hasNumber)) ?? all[0])
      : all.find(({ name }) => name === reading.sheet);
  if (!chosen) throw new FormatError(`The workbook has no sheet named ${quote(reading.sheet ?? '')}.`);
  const others = all
    .filter((sheet) => sheet !== chosen && sheet.rows.length > 0)
    .map(({ name }) => quote(name));
  const isUnasked = others.length > 0 && reading.sheet === undefined;
  const notes = isUnasked
    ? [`Read the sheet ${quote(chosen.name)}. The workbook also has ${others.join(', ')}.`]
    : [];
  return { ...chosen, sheets, notes };
}
