// Edges that share a line with little to part them, where the line could also be one row of a table.
import { FormatError, quote } from '../errors.ts';
import { arrow } from './typed.ts';

const word = String.raw`[^\s,;|:=[({"'#%>]{1,80}?`;
const name = String.raw`(?![-+.]?\d)${word}`;
const number = String.raw`[-+]?[\d.,]{0,30}\d(?:e[-+]?\d+)?`;
const gap = String.raw`(?:[ \t,;|]{1,9}|$)`;

/** "A B 3 B C 1": only the weights are numbers, so they show where each edge ends. */
const weighted = new RegExp(
  String.raw`(?<edge>(?<from>${name})(?:${arrow}|[ \t,] {0,9})(?<to>${name})(?: ?[:=] ?|[ \t,] {0,9})${number})${gap}`,
  'giy',
);
/** "A B,B C" */
const parted = new RegExp(
  String.raw`(?<edge>(?<from>${word})(?:${arrow}| {1,9})(?<to>${word})) ?(?:[,;|] {0,9}|$)`,
  'gy',
);
/** "A B B C" and "A,B B,C" */
const lettered = new RegExp(String.raw`(?<edge>(?<from>[a-z]\d*)[ ,](?<to>[a-z]\d*))(?:[ ;|]{1,9}|$)`, 'giy');

type Found = Record<'edge' | 'from' | 'to', string>;

const isLetter = (end: string): boolean => /^\p{L}\d*$/u.test(end);
const isWhole = (end: string): boolean => /^\d+$/.test(end);
const allEnds = (edges: Found[], test: (end: string) => boolean): boolean =>
  edges.every(({ from, to }) => test(from) && test(to));

/** None, unless they make up the whole line. */
function edgesIn(line: string, pattern: RegExp): Found[] {
  const matches = [...line.matchAll(pattern)];
  const covered = matches.reduce((length, [text]) => length + text.length, 0);
  return covered === line.length ? matches.map(({ groups }) => groups as Found) : [];
}

/** Whether the pieces are edges, and not the columns of a table, as the names in "New York,Los Angeles" are. */
function areEdges(lines: Found[][], pattern: RegExp): boolean {
  const edges = lines.flat();
  if (allEnds(edges, isLetter) || edges.every(({ edge }) => /->|[→↔]/.test(edge))) return true;
  const [first] = lines;
  if (lines.length > 1 && lines.every(({ length }) => length === first.length)) return false;
  if (pattern === weighted || allEnds(edges, isWhole)) return true;
  // A third piece that starts with a number is a weight, such as "1 234".
  if (first.length > 2) return !/^[-+.]?\d/.test(first[2].edge);
  return first[0].to === first[1].from;
}

function refuseRunOn(line: string): void {
  const fields = line.split(/[ \t]/.test(line) ? /[ \t]+/ : ',');
  const isNumbers = fields.length >= 6 && /^[-+\d., \t]+$/.test(line);
  const isLetters = /^[a-z] +[a-z](?: +[-+\d.]+)?[ ,;|]+[a-z] +[a-z]\b/i.test(line);
  if (!isNumbers && !isLetters) return;
  const fix = isNumbers ? 'such as “0 1 3”' : 'and give a weight to all or to none';
  throw new FormatError(`${quote(line)} looks like more than one edge. Write one a line, ${fix}.`);
}

/** Puts each edge on a line of its own, or refuses a lone line where that takes a guess. */
export function partRunOnEdges(text: string): string {
  const trimmed = text.trim();
  const [firstLine] = trimmed.split(/[\r\n]/, 1);
  for (const pattern of [weighted, parted, lettered]) {
    if (edgesIn(firstLine.trim(), pattern).length < 2) continue;
    const lines = trimmed.split(/[\r\n]+/).map((line) => edgesIn(line.trim(), pattern));
    if (lines.every(({ length }) => length > 0) && areEdges(lines, pattern))
      return lines.flatMap((edges) => edges.map(({ edge }) => edge)).join('\n');
  }
  if (firstLine === trimmed) refuseRunOn(firstLine);
  return text;
}
