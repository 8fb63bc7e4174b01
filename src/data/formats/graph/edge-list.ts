import { count, plural } from '../../element.ts';
import { isBlank, isNumber, isText, type Cell } from '../cell.ts';
import { FormatError, quote, type Reading } from '../errors.ts';
import { totalLabel } from '../table/body.ts';
import { headerQuestion } from '../table/header.ts';
import { commonest, isEmpty, peek, startsAsComment, textOf, uniqueNames, usedWidth } from '../table/rows.ts';
import { BLANKS } from '../table/split.ts';
import type { Graph, Row } from '../types.ts';
import { Edges, pickWeight, sourceName, targetName, unweighted } from './edges.ts';
import { countsIn, isWhole, numberVertices } from './numbering.ts';

const MOST_NOTED = 5;

const isHeader = ({ cells }: Row) =>
  [sourceName, targetName].every((role) => cells.some((cell) => role.test(textOf(cell)))) &&
  !cells.some(isNumber);

/** What stands above the edges. */
interface Top {
  width: number;
  header?: Row;
  counts: number[];
  skipped: Row[];
  /** The edges, as far as they were sampled. */
  edges: Row[];
}

function readTop(sample: Row[], reading: Reading): Top {
  const later = sample.slice(sample.length >> 1);
  const width = commonest(later.map(usedWidth).sort((a, b) => b - a));
  const mostly = (test: (row: Row) => boolean) => later.filter(test).length >= later.length / 2;
  const numeric = Array.from({ length: width }, (_, column) => column).filter((column) =>
    mostly(({ cells }) => isNumber(cells[column] ?? null)),
  );
  const isNumbered = numeric.includes(0) && numeric.includes(1);
  // Among numbered vertices a lone name may be a vertex, but two names and no weight are a header.
  const isEdge = (row: Row) =>
    usedWidth(row) === width &&
    numeric.every((column) => column < 2 || !isText(row.cells[column])) &&
    (!isNumbered || row.cells.some(isNumber));
  const named = reading.header === false ? -1 : sample.slice(0, 10).findIndex(isHeader);
  const isFalseHeader =
    named >= 0 &&
    width === 2 &&
    sample.slice(named + 1).some(({ cells }) => cells.some((cell) => sample[named].cells.includes(cell)));
  let first = named >= 0 && !isFalseHeader ? named + 1 : Math.max(0, sample.findIndex(isEdge));
  if (reading.header && first === 0) first = 1;

  const top: Top = { width, counts: [], skipped: [], edges: sample.slice(first) };
  for (const row of sample.slice(0, first)) {
    const cells = row.cells.slice(0, usedWidth(row));
    // A spoiled edge must be reported, not skipped as a title.
    const ends =
      isNumber(cells.at(-1)!) && !isNumbered
        ? cells.slice(0, -1)
        : cells.slice(0, cells.length <= width + 1 ? 2 : 0);
    const isSpoiled = top.edges.some((edge) => edge.cells.slice(0, 2).some((end) => ends.includes(end)));
    if (cells.every(isWhole) && top.counts.length + cells.length <= 2) top.counts.push(...cells.map(Number));
    else if (isSpoiled && !isHeader(row) && !reading.header)
      return { ...top, edges: sample.slice(sample.indexOf(row)) };
    else if (row === sample[first - 1] && (cells.length === width || isHeader(row))) top.header = row;
    else top.skipped.push(row);
  }
  if (
    first === 0 &&
    width === 2 &&
    !isNumbered &&
    reading.header === undefined &&
    reading.delimiter !== BLANKS
  ) {
    const [{ cells }, ...others] = sample;
    const isAlone =
      others.length > 1 && !others.some((row) => row.cells.some((cell) => cell && cells.includes(cell)));
    if (isAlone) throw headerQuestion(sample[0], 'line');
  }
  return top.header ? { ...top, width: usedWidth(top.header) } : top;
}

/** Which fields hold the two ends and the weight. */
function findRoles(
  { header, width, edges }: Top,
  reading: Reading,
): { from: number; to: number; weight: number } {
  const names = uniqueNames(Array.from({ length: width }, (_, column) => textOf(header?.cells[column])));
  const [from, to] =
    header && isHeader(header)
      ? [sourceName, targetName].map((role) => names.findIndex((name) => role.test(name)))
      : [0, 1];
  const isMirrored = ({ cells }: Row, i: number) => edges.every((row, j) => row.cells[i] === cells[j]);
  const isMatrix =
    !header &&
    width > 2 &&
    edges.length === width &&
    edges.every((row, i) => Number(row.cells[i]) === 0 && (width > 3 || isMirrored(row, i)));
  if (isMatrix)
    throw new FormatError('This looks like an adjacency matrix. List one edge a line: from, to and weight.');
  const holdsNumbers = (column: number) =>
    edges.some(({ cells }) => isNumber(cells[column] ?? null)) ||
    (header ? /^weights?$/i.test(names[column]) : width === 3);
  const others = names.filter(
    (_, column) =>
      column !== from && column !== to && holdsNumbers(column) && !(header && isBlank(header.cells[column])),
  );
  return { from, to, weight: names.indexOf(pickWeight(others, reading) ?? '') };
}

/** With no header to name them, fields that are not read may be a second edge or the rest of a name. */
function noteUnread({ header, width, edges: [first] }: Top, weight: number, unit: string): string[] {
  if (header || !first) return [];
  const unread = first.cells
    .slice(0, width)
    .map(textOf)
    .filter((text, i) => text && i > 1 && i !== weight);
  if (unread.length === 0) return [];
  const fields = `${quote(unread.join(' '))} on ${unit} ${count(first.line)}`;
  if (unread.some((text) => /^[^\s,;|]*\d[,;|]([^\s\d]|$)|^[,;|]$/.test(text))) {
    throw new FormatError(`${fields} looks like more than one edge. Write one a line, such as “A B 3”.`);
  }
  return [`Skipped ${fields}, and the same fields of each edge, as neither a vertex nor the weight.`];
}

/** A row of units or a total. Either lacks an end, so it cannot be an edge. */
function isAside({ cells }: Row, ends: Cell[], isUnderHeader: boolean): boolean {
  const labels = ends.map(textOf).filter(Boolean);
  if (labels.length === 1) return totalLabel.test(labels[0]);
  return labels.length === 0 && isUnderHeader && !cells.some(isNumber);
}

function* content(rows: Iterable<Row>): Generator<Row> {
  for (const row of rows) if (!isEmpty(row) && !startsAsComment(row)) yield row;
}

/** Reads rows of from, to and weight, below an optional title, header or counts. `open` starts the rows anew. */
export function readEdgeList(open: () => Iterable<Row>, reading: Reading, unit: string): Graph {
  const { sample } = peek(content(open()));
  if (sample.length === 0) throw new FormatError('There are no edges. Write one a line, such as “A B 3”.');
  const top = readTop(sample, reading);
  const { header, width, counts, skipped } = top;
  if (width < 2) {
    throw new FormatError(
      `${quote(sample.at(-1)!.cells.join(' '))} on ${unit} ${sample.at(-1)!.line} is not an edge. Write two vertices and a weight, such as “A B 3”.`,
    );
  }
  const roles = findRoles(top, reading);
  const noteSkipped = ({ cells, line }: Row) =>
    `Skipped ${quote(cells.join(' '))} on ${unit} ${line}, which is not an edge.`;
  const notes = [...skipped, ...(header && !isHeader(header) ? [header] : [])].map(noteSkipped);
  notes.push(...noteUnread(top, roles.weight, unit));
  if (roles.weight < 0) notes.push(unweighted);

  const asides = new Map<number, Row>();
  const collect = (start: number) => {
    const ids = new Map<string, number>();
    const edges = new Edges(unit);
    const idOf = (cell: Cell, line: number) => {
      const id = textOf(cell).normalize().replace(/\s+/g, ' ');
      if (!id) throw new FormatError(`A vertex is missing on ${unit} ${count(line)}.`);
      return ids.get(id) ?? ids.set(id, ids.size).size - 1;
    };
    for (const row of content(open())) {
      const { cells, line } = row;
      if (line < start) continue;
      const [from, to] = [cells[roles.from], cells[roles.to]];
      if ((!from || !to) && isAside(row, [from, to], header !== undefined && line === start)) {
        asides.set(line, row);
        continue;
      }
      if (cells.length < width || usedWidth(row) > width) {
        throw new FormatError(
          `The edge on ${unit} ${count(line)} has ${plural(usedWidth(row), 'field')}, but the others have ${width}.`,
        );
      }
      edges.add(idOf(from, line), idOf(to, line), roles.weight < 0 ? 1 : cells[roles.weight], line);
    }
    return { edges, ids: [...ids.keys()] };
  };

  const [first] = top.edges;
  let { edges, ids } = collect(first?.line ?? Infinity);
  const mayBeCounts = first && !header && counts.length === 0 && reading.header === undefined;
  if (mayBeCounts && Number(first.cells[width - 1]) === edges.from.length - 1) {
    const rest = collect(first.line + 1);
    const vertices = countsIn(first, rest.ids, rest.edges.from.length);
    if (vertices !== undefined) {
      ({ edges, ids } = rest);
      counts.push(vertices);
      notes.push(
        `${quote(first.cells.join(' '))} on ${unit} ${first.line} is read as the counts of vertices and edges.`,
      );
    }
  }
  notes.push(...[...asides.values()].slice(0, MOST_NOTED).map(noteSkipped));
  if (counts.length === 2) edges.checkCount(counts[1]);
  // A lone count that matches the edges is theirs, unless it also fits the vertices.
  const countsEdges = counts.length === 1 && counts[0] === edges.from.length && counts[0] !== ids.length;
  const { vertexOf, ...numbering } = numberVertices(ids, countsEdges ? undefined : counts[0], notes);
  return edges.finish({ ...numbering, notes }, reading, vertexOf);
}
