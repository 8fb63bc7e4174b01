// Edges as people and Python write them, turned into plain fields.
import { FormatError } from '../errors.ts';

const attributes = /\{[^{}\n]{0,500}?['"]weight['"]: *([^,{}]+)[^{}\n]*\}|\{\}/g;
const innermostBrackets = /(?<=[[({])[^[\](){}]+(?=[\])}])/g;
const quotesAroundField = /(^|,) ?['"]|['"] ?(?=,|$)/g;

const name = String.raw`([^-–→<>\t\r\n,;:=(#%]{1,80}?)`;
export const arrow = String.raw` ?(?:<?--?>?|[–→↔]) ?`;
const weight = String.raw`(?:(?: ?[:=,(] ?| )([-+]?[\d.,]{1,30})\)?)?`;
const arrowLine = new RegExp(String.raw`^${name}${arrow}${name}${weight}[;\t ]{0,9}$`, 'gm');

/** The hyphen may be a minus, as in "A B -3", or part of a name, as in "Saint-Malo Paris 4". */
function isPlainEdge(line: string): boolean {
  const words = line.trim().split(/ +/);
  const endsInNumber = /^-?[\d.,]+(e-?\d+)?$/i.test(words.at(-1)!);
  if (/->|[–→↔:]|--| - /.test(line)) return false;
  return words.length === 3 ? endsInNumber : words.length === 2 && !endsInNumber;
}

/** "[(0, 1, 4), (1, 2, 3)]" */
function fromTuples(text: string): string {
  if (text.split(/[[({]/).length !== text.split(/[\])}]/).length) {
    throw new FormatError('A bracket is never closed, so the text may be cut off.');
  }
  const tuples = text.match(innermostBrackets) ?? [];
  return tuples.map((tuple) => tuple.replace(/\s+/g, ' ').replace(quotesAroundField, '$1')).join('\n');
}

/** Rewrites NetworkX's "a b {'weight': 3}", lists of tuples and "A -> B: 3". Other text stays as it is. */
export function plainEdges(written: string): string {
  const start = written.slice(0, 2 ** 14);
  const text = /\{['"]\w+['"]: | \{\}/.test(start) ? written.replace(attributes, '$1') : written;
  if (/^(\w[\w ]*= ?)?[[({]/.test(start.trimStart())) return fromTuples(text);
  const lines = start.split(/[\r\n]+/).filter((line) => /^\s*[^\s#%]/.test(line));
  const withArrow = (start.match(arrowLine) ?? []).filter((line) => !isPlainEdge(line));
  return withArrow.length > lines.length / 2 ? text.replace(arrowLine, '$1\t$2\t$3') : text;
}

/** Edges typed on one line stand between semicolons or commas: "A B 3, B C 4". */
export function oneEdgeALine(text: string): string {
  const edges = text
    .trim()
    .split(/[;,](?: |$)/)
    .filter(Boolean);
  const isList =
    edges.length > 1 &&
    edges.every((edge) => /^[^\n;,[({]+$/.test(edge) && /\S[ -]+\S/.test(edge.slice(0, 200)));
  return isList ? edges.join('\n') : text;
}

const end = String.raw`[^\s,;|[({]{1,80}`;
const weightedEdge = new RegExp(
  String.raw`^${end}(?: +|,|${arrow})${end}(?: +|,| ?[:=] ?)[-+]?[\d.,]{0,30}\d(?:e[-+]?\d+)?$`,
  'i',
);

/** Parts whole edges that share a line, as in "A B 3,B C 4". A bare comma is tried last: it may be a decimal one. */
export function partSharedLines(text: string): string {
  const [firstLine] = text.trimStart().split(/[\r\n]/, 1);
  for (const separator of [/[;|\r\n]/, /,(?= |$)|[;|\r\n]/m, /[,;|\r\n]/]) {
    const edgesIn = (part: string): string[] => {
      const pieces = part.split(separator).flatMap((piece) => piece.trim() || []);
      return pieces.every((piece) => weightedEdge.test(piece)) ? pieces : [];
    };
    const edges = edgesIn(firstLine).length > 1 ? edgesIn(text) : [];
    if (edges.length > 0) return edges.join('\n');
  }
  return text;
}
