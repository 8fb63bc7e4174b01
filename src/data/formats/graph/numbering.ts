import { count } from '../../element.ts';
import { isBlank, type Cell } from '../cell.ts';
import { FormatError, quote } from '../errors.ts';
import { textOf } from '../table/rows.ts';
import type { Graph, Row } from '../types.ts';

export const isWhole = (cell: Cell): boolean =>
  /^\d{1,15}(\.0+)?$|^\d\.\d+e\+\d+$/.test(textOf(cell)) && Number.isInteger(Number(cell));

/** A slip such as "oslo" for "Oslo" makes a new vertex, and a different forest. */
function lookalikes(names: string[]): string[] {
  const seen = new Map<string, string>();
  for (const name of names.filter(({ length }) => length > 2)) {
    const key = name.normalize('NFKC').toLowerCase().replace(/\.$/, '');
    if (seen.has(key))
      return [`${quote(seen.get(key)!)} and ${quote(name)} are read as two different vertices.`];
    seen.set(key, name);
  }
  return [];
}

/** Numbers are kept as vertex numbers, so that isolated vertices stay. Names and scattered ids are numbered. */
export function numberVertices(
  ids: string[],
  announced: number | undefined,
  notes: string[],
): Pick<Graph, 'vertices' | 'base' | 'names'> & { vertexOf: (id: number) => number } {
  const numbers = ids.every(isWhole) ? ids.map(Number) : undefined;
  const highest = numbers?.reduce((most, id) => Math.max(most, id), 0) ?? 0;
  if (!numbers || (announced === undefined && highest > 2 * ids.length + 16)) {
    if (announced !== undefined && announced < ids.length) {
      throw new FormatError(
        `The file announces ${count(announced)} vertices, but names ${count(ids.length)}.`,
      );
    }
    notes.push(
      ...(numbers ? ['The vertex numbers are scattered, so they are read as names.'] : lookalikes(ids)),
    );
    return { vertices: announced ?? ids.length, base: 0, names: ids, vertexOf: (id: number) => id };
  }
  const base =
    ids.length === 0 || numbers.includes(0) || (announced !== undefined && highest < announced) ? 0 : 1;
  const vertices = announced ?? (ids.length && highest + 1 - base);
  if (ids.length > 0 && highest - base >= vertices) {
    throw new FormatError(
      `The file announces ${count(vertices)} vertices, but names vertex ${highest}${base ? '' : ' as well as vertex 0'}.`,
    );
  }
  if (base === 1 && announced === undefined) notes.push('No edge names vertex 0, so vertices count from 1.');
  return { vertices, base, vertexOf: (id: number) => numbers[id] - base };
}

/** Counts that are as wide as an edge, "n m" or "n n m", give themselves away by being right. */
export function countsIn({ cells }: Row, ids: string[], edges: number): number | undefined {
  const filled = cells.filter((cell) => !isBlank(cell));
  if (!filled.every(isWhole) || filled.length > 3 || (filled.length === 3 && filled[0] !== filled[1]))
    return undefined;
  const [vertices, announced] = filled.slice(-2).map(Number);
  const isFull = ids.length <= vertices && ids.length > vertices / 2;
  const fits = announced === edges && isFull && ids.every((id) => !isWhole(id) || Number(id) <= vertices);
  return fits ? vertices : undefined;
}
