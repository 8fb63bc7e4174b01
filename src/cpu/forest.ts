import { prepareRadixSort } from './radix-sort.ts';
import { positionsUpTo, type Values } from './values.ts';

/** Edge `i` joins `from[i]` and `to[i]`, both counted from 0. */
export interface Graph {
  vertices: number;
  from: Uint32Array;
  to: Uint32Array;
  weights: Values;
}

export interface Forest {
  /** Positions of the chosen edges, ascending. */
  edges: Uint32Array;
  weight: number;
}

/** Refuses the first edge that has an end out of range or a NaN weight. */
export function checkGraph({ vertices, from, to, weights }: Graph): void {
  for (let edge = 0; edge < weights.length; edge++) {
    const end = Math.max(from[edge], to[edge]);
    if (!(end < vertices)) {
      throw new RangeError(`Edge ${edge} ends at vertex ${end}, but the graph has ${vertices} vertices.`);
    }
    if (Number.isNaN(weights[edge])) throw new RangeError(`Edge ${edge} has the weight NaN.`);
  }
}

/** Edge positions from the lightest to the heaviest, ties in position order: a radix sort. */
export function edgesByWeight(weights: Values): Uint32Array {
  const [, order] = prepareRadixSort(weights, positionsUpTo(weights.length))();
  return order as Uint32Array;
}

/** Union-find, by size and with path halving. */
export class DisjointSets {
  /** A vertex's parent, or minus the size of its set where it is the root. */
  #links: Int32Array;

  constructor(vertices: number) {
    this.#links = new Int32Array(vertices).fill(-1);
  }

  find(vertex: number): number {
    const links = this.#links;
    while (links[vertex] >= 0) {
      const parent = links[vertex];
      if (links[parent] < 0) return parent;
      vertex = links[vertex] = links[parent];
    }
    return vertex;
  }

  /** Whether the two were apart. */
  join(one: number, other: number): boolean {
    const links = this.#links;
    const left = this.find(one);
    const right = this.find(other);
    if (left === right) return false;
    const larger = links[left] <= links[right] ? left : right;
    const smaller = left + right - larger;
    links[larger] += links[smaller];
    links[smaller] = larger;
    return true;
  }
}

/** Kruskal's minimum spanning forest. Of equal weights the earlier edge wins, so there is one answer. */
export function spanningForest(graph: Graph): Forest {
  checkGraph(graph);
  return joinInOrder(graph, edgesByWeight(graph.weights));
}

/** The union-find half of Kruskal: takes each edge of `order` that joins two trees. */
export function joinInOrder({ vertices, from, to, weights }: Graph, order: Uint32Array): Forest {
  const sets = new DisjointSets(vertices);
  const chosen = new Uint8Array(order.length);
  let count = 0;
  for (let at = 0; at < order.length && count < vertices - 1; at++) {
    const edge = order[at];
    if (!sets.join(from[edge], to[edge])) continue;
    chosen[edge] = 1;
    count++;
  }
  const edges = new Uint32Array(count);
  let weight = 0;
  for (let edge = 0, found = 0; found < count; edge++) {
    if (!chosen[edge]) continue;
    edges[found++] = edge;
    weight += weights[edge];
  }
  return { edges, weight };
}
