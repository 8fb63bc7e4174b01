import { isNumber } from '../cell.ts';
import { FormatError, type Reading } from '../errors.ts';
import { checkPasteSize } from '../limits.ts';
import { openFile } from '../open.ts';
import { refuseElided } from '../paste/printout.ts';
import { fieldRows, rowCountOf } from '../table/fields.ts';
import { parseJson } from '../table/json.ts';
import { textOf, trySplit } from '../table/rows.ts';
import { BLANKS, splitRows } from '../table/split.ts';
import type { Graph, OnProgress, ReadOptions } from '../types.ts';
import { graphFormatOf, readDimacs, readMatrixMarket } from './counted.ts';
import { readEdgeList } from './edge-list.ts';
import { readNodeLink } from './node-link.ts';

/** Rewrites edges as people and Python write them, such as "A -> B: 3" or "(0, 1, 4)", as plain fields. */
function plainEdges(text: string): string {
  const start = text.slice(0, 2 ** 16);
  if (/\{['"]\w+['"]: [^{}]*\}|\S \S+ \{\}/.test(start)) {
    text = text.replace(/\{[^{}\n]*?['"]weight['"]: *([^,{}]+)[^{}\n]*\}|\{\}/g, '$1');
  }
  if (/^\s*(?:[\w ]+=\s*)?[[({]/.test(start)) {
    const opened = text.replace(/[^[({]/g, '').length;
    if (opened !== text.replace(/[^\])}]/g, '').length) {
      throw new FormatError('A bracket is never closed, so the text may be cut off.');
    }
    const tuples = text.match(/(?<=[[({])[^[\](){}]+(?=[\])}])/g) ?? [];
    return tuples
      .map((tuple) => tuple.replace(/\s+/g, ' ').replace(/(^|,) ?['"]|['"] ?(?=,|$)/g, '$1'))
      .join('\n');
  }
  const arrow =
    /^[ \t]*([^-–→<>\t\r\n,;#%]+?) ?(?:<?-{1,2}>?|[–→↔]) ?([^-\t\r\n,;:=(]+?)(?:(?: ?[:=,(] ?| )([-+]?[\d.,]+)\)?)?[;\t ]*$/gm;
  const lines = start.split(/[\r\n]+/).filter((line) => /^\s*[^\s#%]/.test(line));
  const withArrow = (start.match(arrow) ?? []).filter(
    (line) =>
      !/^\s*\S+ \S+ -[\d.]+\s*$|\d[eE]-\d|^\s*\S+ [^-\s]\S* [-\d.,]+\s*$|^\s*\S+-\S+ \D\S*\s*$/.test(line),
  );
  return withArrow.length > lines.length / 2 ? text.replace(arrow, '$1\t$2\t$3') : text;
}

/** The separator that best gives two vertices and a number. Names may hold spaces, and weights commas. */
function edgeDelimiter(text: string): string {
  const score = (delimiter: string) =>
    trySplit(text, delimiter).reduce((total, { cells }) => {
      const isCut = delimiter === BLANKS && cells.slice(0, 2).some((cell) => /[,;|]/.test(textOf(cell)));
      return cells.length < 2 || isCut ? total : total + (cells.slice(2).some(isNumber) ? 2 : 1);
    }, 0);
  const candidates = ['\t', ';', '|', ',', BLANKS].map((delimiter) => ({
    delimiter,
    score: score(delimiter),
  }));
  const [tab] = candidates;
  const best = candidates.reduce((leader, next) => (next.score > leader.score ? next : leader));
  const isTabbed =
    tab.score > 0 &&
    trySplit(text, '\t').every(
      ({ cells }) =>
        cells.length === 2 && !/^\d+ +\d/.test(textOf(cells[0])) && !/^\d+ +\d/.test(textOf(cells[1])),
    );
  return isTabbed ? '\t' : best.delimiter;
}

function readText(text: string, reading: Reading, onProgress?: OnProgress): Graph {
  const format = graphFormatOf(text);
  if (format) return (format === 'DIMACS' ? readDimacs : readMatrixMarket)(text, onProgress);
  if (/^\s*(\{\s*["}]|\[\s*(\{\s*"|\]))/.test(text.slice(0, 1000)))
    return readNodeLink(parseJson(text), reading);
  const edges = plainEdges(text);
  const delimiter = reading.delimiter ?? edgeDelimiter(edges);
  return readEdgeList(() => splitRows(edges, delimiter, onProgress), { ...reading, delimiter }, 'line');
}

/**
 * Reads a typed or pasted graph, in any of the text formats of `readGraph`.
 * @example parseGraph('Oslo Bergen 463\nOslo Bodø 1200').names // ['Oslo', 'Bergen', 'Bodø']
 */
export function parseGraph(text: string, reading: Reading = {}): Graph {
  checkPasteSize(text);
  if (/^\s*(\.\.\.|…)|, \.\.\./m.test(text)) refuseElided(text);
  // Edges typed on one line stand between semicolons or commas.
  const isOneLine = /^[^\n;,[({]+[ -][^\n;,]+([;,] [^\n;,]+[ -][^\n;,]+)+[;,]?$/.test(
    text.trim().slice(0, 2000),
  );
  return readText((isOneLine ? text.replace(/[;,]( |\s*$)/g, '\n') : text).replace(/^\ufeff/, ''), reading);
}

/**
 * Reads an edge list (text, .xlsx or NumPy), DIMACS, Matrix Market or node-link JSON file.
 * Edges keep the file's order; parallel edges and loops stay.
 * @example const { vertices, from, to, weights } = await readGraph(new Blob(['0 1 0.5\n1 2 0.25\n']));
 */
export async function readGraph(file: Blob, { onProgress, ...reading }: ReadOptions = {}): Promise<Graph> {
  const content = await openFile(file, reading);
  if (typeof content === 'string') return readText(content, reading, onProgress);
  let graph: Graph;
  if ('fields' in content) {
    const { fields } = content;
    if (
      fields.some(
        (field) => rowCountOf(field) !== rowCountOf(fields[0]) || field.cells.length > 8 * rowCountOf(field),
      )
    ) {
      throw new FormatError('Arrays make a graph only with one row for each edge: from, to and weight.');
    }
    const header = { cells: fieldRows(fields).names, line: 0 };
    const open = function* () {
      yield header;
      yield* fieldRows(fields).rows;
    };
    graph = readEdgeList(open, { ...reading, header: true }, 'row');
  } else {
    // A table on a sheet need not start in the first column.
    const indent = content.rows.reduce(
      (least, { cells }) => Math.min(least, cells.findIndex((cell) => cell !== null) >>> 0),
      Infinity,
    );
    graph = readEdgeList(
      () => content.rows.map(({ cells, line }) => ({ cells: cells.slice(indent), line })),
      reading,
      'row',
    );
  }
  return { ...graph, notes: [...content.notes, ...graph.notes] };
}
