import { dump } from 'npyjs';
import { formatValue, typeOf, type Values } from '../element.ts';
import { isNumber, type Cell } from './cell.ts';
import type { OnProgress } from './types.ts';

export interface OutputColumn {
  name: string;
  /** A column that is shorter than the others ends in empty cells. */
  values: Values | Float64Array | readonly string[];
}

const ROWS_PER_PART = 2 ** 14;

/** A cell of a CSV file. Text that a spreadsheet would run as a formula gets an apostrophe in front. */
export function csvCell(cell: Cell): string {
  if (typeof cell !== 'string') return cell === null ? '' : formatNumber(cell);
  const isFormula = /^\s*[=@]|^[\t\r]/.test(cell) || (/^\s*[-+]./s.test(cell) && !isNumber(cell));
  const text = isFormula ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

const formatNumber = (value: number) => (Object.is(value, -0) ? '-0' : String(value));

function numberWriter(values: Values | Float64Array): (index: number) => string {
  if (values instanceof Float64Array) return (index) => formatNumber(values[index]);
  const type = typeOf(values);
  return (index) => formatValue(values[index], type);
}

function cellWriter(
  { values }: OutputColumn,
  writeText: (text: string) => string,
): (index: number) => string {
  return ArrayBuffer.isView(values) ? numberWriter(values) : (index) => writeText(values[index]);
}

/** Joins many pieces. Each part becomes a Blob at once, since no string could hold 2^25 rows. */
export function inParts(length: number, piece: (index: number) => string, onProgress?: OnProgress): Blob[] {
  const parts: Blob[] = [];
  for (let start = 0; start < length; start += ROWS_PER_PART) {
    const end = Math.min(start + ROWS_PER_PART, length);
    let text = '';
    for (let index = start; index < end; index++) text += piece(index);
    parts.push(new Blob([text]));
    onProgress?.(end / length);
  }
  return parts;
}

/**
 * A header, then one row for each position.
 * @example writeCsv([{ name: 'input', values }, { name: 'result', values: sums }])
 */
export function writeCsv(columns: OutputColumn[], onProgress?: OnProgress): Blob {
  const writers = columns.map((column) => cellWriter(column, csvCell));
  const row = (index: number) => {
    let line = '';
    for (let column = 0; column < columns.length; column++) {
      if (column > 0) line += ',';
      if (index < columns[column].values.length) line += writers[column](index);
    }
    return `${line || '""'}\n`;
  };
  const length = Math.max(0, ...columns.map(({ values }) => values.length));
  const header = `${columns.map(({ name }) => csvCell(name)).join(',')}\n`;
  return new Blob([header, ...inParts(length, row, onProgress)], { type: 'text/csv' });
}

/** An object with an array for each column. JSON has no NaN or infinity, so those are written as strings. */
export function writeJson(columns: OutputColumn[], onProgress?: OnProgress): Blob {
  const members = columns.flatMap((column, position) => {
    const { name, values } = column;
    const write = cellWriter(column, JSON.stringify);
    const item = (index: number) => {
      const isWord = typeof values[index] === 'number' && !Number.isFinite(values[index]);
      return (index > 0 ? ', ' : '') + (isWord ? `"${write(index)}"` : write(index));
    };
    const items = inParts(values.length, item, (share) => onProgress?.((position + share) / columns.length));
    return [`${position > 0 ? ',' : ''}\n  ${JSON.stringify(name)}: [`, ...items, ']'];
  });
  return new Blob(['{', ...members, '\n}\n'], { type: 'application/json' });
}

/** A NumPy array with the same bits, in row-major order. */
export function writeNpy(values: Values | Float64Array, shape = [values.length]): Blob {
  if (shape.reduce((total, size) => total * size, 1) !== values.length) {
    throw new Error(`The shape (${shape.join(', ')}) does not fit ${values.length} values.`);
  }
  return new Blob([dump(values, shape)], { type: 'application/octet-stream' });
}

function literalItems(values: Values, words: Record<string, string>, suffix: string): string {
  const write = numberWriter(values);
  const items = Array.from(values, (_, index) => {
    const text = write(index);
    const needsPoint = values instanceof Float32Array && !/[.e]/.test(text);
    return words[text] ?? `${text}${needsPoint ? '.0' : ''}${suffix}`;
  });
  if (items.length <= 16) return items.join(', ');
  const lines = Array.from({ length: Math.ceil(items.length / 8) }, (_, line) =>
    items.slice(8 * line, 8 * line + 8),
  );
  return `\n${lines.map((line) => `    ${line.join(', ')},\n`).join('')}`;
}

/** A Python list that needs no import. */
export function pythonLiteral(values: Values): string {
  const words = { NaN: "float('nan')", Infinity: "float('inf')", '-Infinity': "float('-inf')" };
  return `[${literalItems(values, words, '')}]`;
}

/** A C array. Its types come from stdint.h, and NAN and INFINITY from math.h. */
export function cLiteral(values: Values, name = 'result'): string {
  const [type, suffix] = { u32: ['uint32_t', 'u'], i32: ['int32_t', ''], f32: ['float', 'f'] }[
    typeOf(values)
  ];
  const words = { NaN: 'NAN', Infinity: 'INFINITY', '-Infinity': '-INFINITY' };
  const identifier = name.replace(/\W+/g, '_').replace(/^(?=\d|$)/, '_');
  return `const ${type} ${identifier}[${values.length}] = {${literalItems(values, words, suffix)}};`;
}
