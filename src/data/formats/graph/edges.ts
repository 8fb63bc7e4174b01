import { count, inferType, toValues } from '../../element.ts';
import { isMissing, type Cell } from '../cell.ts';
import { AmbiguousError, FormatError, quote, type Reading } from '../errors.ts';
import { checkLength } from '../limits.ts';
import { decimalMark } from '../notation.ts';
import { Tally } from '../tally.ts';
import type { Graph } from '../types.ts';

export const sourceName =
  /^(source|src|from|start|origin|tail|u|(node|vertex|city|id|v|n)[ _]?[1a])([ _]?(node|vertex|city|name))?([ _]?id)?$/i;
export const targetName =
  /^(target|tgt|dst|dest|destination|to|end|head|v|(node|vertex|city|id|v|n)[ _]?[2b])([ _]?(node|vertex|city|name))?([ _]?id)?$/i;
const weightNames = [/^(edge[ _]?)?(weights?|wt?)$/i, /^(value|val|cost|length|len|dist|distance)(?![a-z])/i];

export const unweighted = 'The edges have no weights, so each counts as 1.';

/** Which of the numeric columns holds the weights. Asks where their names do not tell. */
export function pickWeight(numeric: string[], reading: Reading): string | undefined {
  if (reading.column !== undefined && numeric.includes(reading.column)) return reading.column;
  const candidates = numeric.filter((name) => !/^(id|key|index|directed|undirected)$/i.test(name));
  const named = weightNames.map((pattern) => candidates.filter((name) => pattern.test(name)));
  const likely = named.find((names) => names.length > 0) ?? candidates;
  if (likely.length <= 1) return likely[0];
  throw new AmbiguousError(
    `The edges have ${candidates.length} columns of numbers. Choose the one that holds the weights.`,
    candidates.map((column) => ({ label: column, reading: { column } })),
  );
}

/** The edges of a graph as they are read, with their weights still in the file's notation. */
export class Edges {
  readonly from: number[] = [];
  readonly to: number[] = [];
  private readonly weights = new Tally();
  private readonly unit: string;

  constructor(unit: string) {
    this.unit = unit;
  }

  add(from: number, to: number, weight: Cell, line: number): void {
    this.from.push(from);
    this.to.push(to);
    this.weights.add(weight, line);
    if (this.weights.numbers === this.from.length) return;
    const fault = isMissing(weight) ? 'is missing' : `is ${quote(String(weight))}, which is not a number`;
    throw new FormatError(`The weight on ${this.unit} ${count(line)} ${fault}.`);
  }

  /** Refuses a count that the file announces and does not keep. */
  checkCount(announced: number): void {
    if (announced === this.from.length) return;
    const hint = announced > this.from.length ? ' It may be cut off.' : '';
    throw new FormatError(
      `The file announces ${count(announced)} edges, but lists ${count(this.from.length)}.${hint}`,
    );
  }

  /** `vertexOf` turns what `add` was given into a 0-based vertex. */
  finish(
    { vertices, base, names, notes }: Pick<Graph, 'vertices' | 'base' | 'names' | 'notes'>,
    reading: Reading,
    vertexOf = (given: number) => given - base,
  ): Graph {
    checkLength(vertices, 'The graph has', 'vertices');
    const { values } = this.weights.finish(decimalMark(this.weights, reading, undefined, this.unit));
    const unusable = values.findIndex((weight) => !Number.isFinite(Math.fround(weight)));
    if (unusable >= 0) {
      throw new FormatError(
        `The weight of edge ${count(unusable + 1)} is ${values[unusable]}, which is not a finite 32-bit number.`,
      );
    }
    const narrowed = toValues(values, inferType(values));
    return {
      vertices,
      from: Uint32Array.from(this.from).map(vertexOf),
      to: Uint32Array.from(this.to).map(vertexOf),
      weights: narrowed.values,
      notes: [...notes, ...narrowed.notes],
      base,
      ...(names && { names }),
    };
  }
}
