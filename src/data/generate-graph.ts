// Links store these specs, so the graph for a given spec must never change.
import { count } from './element.ts';
import type { Graph } from './formats/types.ts';
import { randomSource } from './generate.ts';

export const graphKinds = ['geometric', 'grid', 'random'] as const;
export const MOST_GENERATED_VERTICES = 1_000_000;

export interface GraphSpec {
  kind: (typeof graphKinds)[number];
  vertices: number;
  seed: number;
}

export interface PlacedGraph extends Graph {
  /** x and y of each vertex in turn, where the graph has a geometry of its own. */
  positions?: Float32Array;
}

type AddEdge = (from: number, to: number, weight: number) => void;
type Builder = (vertices: number, random: () => number, add: AddEdge) => Float32Array | undefined;

/** Small graphs are wide, to fill a picture, and have weights that are easy to add. */
function proportions(vertices: number): { columns: number; levels: number } {
  const isSmall = vertices <= 100;
  return { columns: Math.ceil(Math.sqrt(vertices * (isSmall ? 1.6 : 1))), levels: isSmall ? 20 : 1000 };
}

/** Points shaken loose from a triangular lattice, joined to near neighbours. A weight is a length. */
const geometric: Builder = (vertices, random, add) => {
  const { columns, levels } = proportions(vertices);
  const positions = new Float32Array(2 * vertices);
  for (let vertex = 0; vertex < vertices; vertex++) {
    const [row, column] = [Math.floor(vertex / columns), vertex % columns];
    positions[2 * vertex] = column + (row % 2) / 2 + (random() - 0.5) * 0.56;
    positions[2 * vertex + 1] = row * 0.9 + (random() - 0.5) * 0.56;
    for (const other of [vertex - columns - 1, vertex - columns, vertex - columns + 1, vertex - 1]) {
      if (other < 0 || other >= vertex) continue;
      const across = positions[2 * vertex] - positions[2 * other];
      const down = positions[2 * vertex + 1] - positions[2 * other + 1];
      const length = Math.sqrt(across * across + down * down);
      if (length < 1.28) add(other, vertex, Math.round(length * levels));
    }
  }
  return positions;
};

const grid: Builder = (vertices, random, add) => {
  const { columns, levels } = proportions(vertices);
  const positions = new Float32Array(2 * vertices);
  for (let vertex = 0; vertex < vertices; vertex++) {
    positions.set([vertex % columns, Math.floor(vertex / columns)], 2 * vertex);
    if (vertex >= columns) add(vertex - columns, vertex, 1 + Math.floor(random() * levels));
    if (vertex % columns > 0) add(vertex - 1, vertex, 1 + Math.floor(random() * levels));
  }
  return positions;
};

/** Each vertex is joined to one or two earlier ones, so the graph is connected. */
const random: Builder = (vertices, draw, add) => {
  const { levels } = proportions(vertices);
  const below = (bound: number): number => Math.floor(draw() * bound);
  for (let vertex = 1; vertex < vertices; vertex++) {
    for (const other of new Set([below(vertex), below(vertex)])) add(other, vertex, 1 + below(levels));
  }
  return undefined;
};

/**
 * A reproducible weighted graph.
 * @example generateGraph({ kind: 'geometric', vertices: 15, seed: 1 })
 */
export function generateGraph({ kind, vertices, seed }: GraphSpec): PlacedGraph {
  if (!Number.isInteger(vertices) || vertices < 2 || vertices > MOST_GENERATED_VERTICES) {
    throw new Error(
      `A generated graph has 2 to ${count(MOST_GENERATED_VERTICES)} vertices, not ${vertices}.`,
    );
  }
  if (!Number.isInteger(seed)) throw new Error(`The seed must be a whole number, not ${seed}.`);
  const [from, to, weights]: number[][] = [[], [], []];
  const positions = { geometric, grid, random }[kind](vertices, randomSource(seed), (a, b, weight) => {
    from.push(a);
    to.push(b);
    weights.push(weight);
  });
  return {
    vertices,
    from: Uint32Array.from(from),
    to: Uint32Array.from(to),
    weights: Uint32Array.from(weights),
    positions,
    notes: [],
    base: 0,
  };
}

/** The name by which an address holds a generated graph. */
export function graphSampleName({ kind, vertices, seed }: GraphSpec): string {
  return [kind, vertices, seed].join();
}
