// A first drawing with the right overall shape. Forces alone would take long to untangle one.
import { deviation, extent, max, minIndex } from 'd3-array';
import type { Graph } from '../../../../cpu/forest.ts';
import type { Island } from './hops.ts';
import { level, type Places } from './places.ts';
import { project } from './projection.ts';
import { inRings } from './rings.ts';

/** The area that the forces leave each vertex, roughly. */
const ROOM = 2;
/** An island that is this many times as long as it is wide is folded, or it would be drawn tiny. */
const MOST_SLENDER = 6;
const LONGEST_UNFOLDED = 12;
/** Width to height of the whole sketch, and of an island. */
const ASPECT = 1.5;

/** @param shake How far vertices are moved at random, in lengths of an edge. */
export function sketch(graph: Graph, islands: Island[], shake: number, random: () => number): Places {
  const { vertices } = graph;
  const isTree = islands.length === 1 && graph.from.length === vertices - 1;
  const places = { xs: new Float64Array(vertices), ys: new Float64Array(vertices) };
  for (const island of islands) {
    if (island.vertices.length <= 2) {
      island.vertices.forEach((vertex, at) => (places.xs[vertex] = at));
      continue;
    }
    outline(places, island, shake, random);
    const [length, width] = [places.xs, places.ys].map((axis) => spanOf(axis, island.vertices).size);
    const isSlender = length > LONGEST_UNFOLDED && length > MOST_SLENDER * width;
    if (isTree && !isSlender) branchOut(places, graph, island);
    (isSlender ? fold : inflate)(places, island.vertices);
  }
  pack(places, islands);
  return places;
}

/** The projection, as long as the island's longest way. The shake parts vertices that have the same distances. */
function outline(places: Places, island: Island, shake: number, random: () => number): void {
  const [across, down] = project(island, random);
  const [low, high] = extent(across) as [number, number];
  const zoom = max(island.pivots[1].hops)! / (high - low || 1);
  island.vertices.forEach((vertex, at) => {
    places.xs[vertex] = across[at] * zoom + shake * (random() - 0.5);
    places.ys[vertex] = down[at] * zoom + shake * (random() - 0.5);
  });
  level(places, island.vertices);
}

/** A projection lays the twigs of a tree on top of each other, and rings around its middle do not. */
function branchOut({ xs, ys }: Places, tree: Graph, { vertices, pivots }: Island): void {
  const middle = minIndex(vertices, (_, at) => max(pivots, ({ hops }) => hops[at]));
  const rings = inRings(tree, vertices[middle]);
  for (const vertex of vertices) [xs[vertex], ys[vertex]] = [rings[2 * vertex], rings[2 * vertex + 1]];
}

/** Moves each vertex along its ray from the centre, until they fill an ellipse evenly. */
function inflate({ xs, ys }: Places, vertices: Uint32Array): void {
  const [width, height] = [xs, ys].map((axis) => deviation(vertices, (vertex) => axis[vertex]) || 1);
  const rays = Array.from(vertices, (vertex) => {
    const [x, y] = [xs[vertex] / width, ys[vertex] / height];
    return { vertex, x, y, length: Math.sqrt(x * x + y * y) || 1 };
  });
  rays.sort((a, b) => a.length - b.length);
  rays.forEach(({ vertex, x, y, length }, rank) => {
    const zoom = Math.sqrt((ROOM * (rank + 0.5)) / Math.PI) / length;
    xs[vertex] = x * zoom * Math.sqrt(ASPECT);
    ys[vertex] = (y * zoom) / Math.sqrt(ASPECT);
  });
}

function spanOf(coordinates: Float64Array, vertices: Uint32Array): { low: number; size: number } {
  let [low, high] = [Infinity, -Infinity];
  for (const vertex of vertices) {
    low = Math.min(low, coordinates[vertex]);
    high = Math.max(high, coordinates[vertex]);
  }
  return { low, size: high - low };
}

/** Lays a long, level island along rows that run to and fro, joined by half circles. */
function fold({ xs, ys }: Places, vertices: Uint32Array): void {
  const { low, size: length } = spanOf(xs, vertices);
  const radius = Math.max(1, vertices.length / length / 2);
  const rows = Math.max(2, Math.round(Math.sqrt(length / (2 * radius * ASPECT))));
  const bend = Math.PI * radius;
  const straight = Math.max(0, (length + bend) / rows - bend);
  const thinning = Math.min(1, radius / spanOf(ys, vertices).size);
  for (const vertex of vertices) {
    const row = Math.floor((xs[vertex] - low) / (straight + bend));
    const along = xs[vertex] - low - row * (straight + bend);
    const way = row % 2 ? -1 : 1;
    const angle = Math.max(0, along - straight) / radius;
    const arm = radius - way * ys[vertex] * thinning;
    xs[vertex] = way * (Math.min(along, straight) - straight / 2 + arm * Math.sin(angle));
    ys[vertex] = (2 * row + 1) * radius - arm * Math.cos(angle);
  }
}

/** Puts the islands side by side on shelves, around the origin. */
function pack({ xs, ys }: Places, islands: Island[]): void {
  const boxes = islands.map(({ vertices }) => ({
    vertices,
    x: spanOf(xs, vertices),
    y: spanOf(ys, vertices),
  }));
  const area = boxes.reduce((total, { x, y }) => total + (x.size + 1) * (y.size + 1), 0);
  let [left, top, bottom] = [0, 0, 0];
  for (const { vertices, x, y } of boxes) {
    if (left > 0 && left + x.size / 2 > Math.sqrt(area * ASPECT)) [left, top] = [0, bottom];
    for (const vertex of vertices) {
      xs[vertex] += left - x.low;
      ys[vertex] += top - y.low;
    }
    left += x.size + 1;
    bottom = Math.max(bottom, top + y.size + 1);
  }
  level({ xs, ys }, Uint32Array.from(xs.keys()));
}
