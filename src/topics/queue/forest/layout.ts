// Places for the vertices of a graph that has no geometry of its own. The same graph always gets the same places.
import { least, mean, range, sum } from 'd3-array';
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import { type Graph, spanningForest } from '../../../cpu/forest.ts';
import { randomSource } from '../../../data/generate.ts';
import { adjacencyOf } from './adjacency.ts';
import { distance, type Point } from './point.ts';

const LINK_LENGTH = 30;
const MOST_RELAXED = { vertices: 2500, edges: 20_000 };
/** Up to this many edges, several starts are tried, and the clearest drawing wins. */
const MOST_COMPARED = 48;
const STARTS = 10;

/** x and y of each vertex in turn. */
export function layOut(graph: Graph): Float32Array {
  const { vertices, from } = graph;
  const rings = inRings(graph);
  if (vertices > MOST_RELAXED.vertices || from.length > MOST_RELAXED.edges) return rings;

  const spread = LINK_LENGTH * Math.sqrt(vertices);
  const random = randomSource(1);
  const isSmall = Math.max(vertices, from.length) <= MOST_COMPARED;
  const drawings = range(isSmall ? STARTS : 1).map((start) => {
    const coordinate = (at: number): number => spread * (start === 0 ? rings[at] : random() - 0.5);
    const points = range(vertices).map((vertex) => ({
      x: coordinate(2 * vertex),
      y: coordinate(2 * vertex + 1),
    }));
    return relax(points, graph);
  });
  const clearest = isSmall ? least(drawings, (points) => clutter(points, graph))! : drawings[0];
  return Float32Array.from(levelled(clearest).flatMap(({ x, y }) => [x, y]));
}

/** The lightest forest as rings around its roots, each branch in a wedge of its own. It takes linear time. */
function inRings(graph: Graph): Float32Array {
  const { vertices } = graph;
  const { edgesAt, otherEnd } = adjacencyOf(graph, spanningForest(graph).edges);
  const [order, depths] = [new Uint32Array(vertices), new Uint32Array(vertices)];
  // The place after the last vertex stands for a root above all trees.
  const parents = new Uint32Array(vertices).fill(vertices);
  for (let root = 0, reached = 0, next = 0; root < vertices; root++) {
    if (depths[root] > 0) continue;
    depths[(order[reached++] = root)] = 1;
    for (; next < reached; next++) {
      for (const edge of edgesAt(order[next])) {
        const child = otherEnd(edge, order[next]);
        if (depths[child] > 0) continue;
        parents[(order[reached++] = child)] = order[next];
        depths[child] = depths[order[next]] + 1;
      }
    }
  }
  const sizes = new Uint32Array(vertices + 1).fill(1);
  for (const vertex of order.toReversed()) sizes[parents[vertex]] += sizes[vertex];

  const deepest = depths.reduce((most, depth) => Math.max(most, depth), 1);
  const taken = new Uint32Array(vertices + 1);
  const positions = new Float32Array(2 * vertices);
  for (const vertex of order) {
    taken[vertex] = taken[parents[vertex]];
    taken[parents[vertex]] += sizes[vertex];
    const angle = (2 * Math.PI * (taken[vertex] + sizes[vertex] / 2)) / vertices;
    const radius = (depths[vertex] - Number(sizes[order[0]] === vertices)) / deepest;
    positions[2 * vertex] = radius * Math.cos(angle);
    positions[2 * vertex + 1] = radius * Math.sin(angle);
  }
  return positions;
}

function relax(points: Point[], { from, to }: Graph): Point[] {
  const links = Array.from(from, (source, edge) => ({ source, target: to[edge] })).filter(
    ({ source, target }) => source !== target,
  );
  const ticks = points.length > 300 ? 90 : 200;
  const pull = points.length > 300 ? 0.2 : 0.12;
  forceSimulation(points)
    .stop()
    .alphaDecay(1 - 0.005 ** (1 / ticks))
    .force('links', forceLink(links).distance(LINK_LENGTH))
    .force('charge', forceManyBody().strength(-130))
    .force('room', points.length > 300 ? null : forceCollide(LINK_LENGTH * 0.6))
    .force('x', forceX().strength(pull))
    .force('y', forceY().strength(pull))
    .tick(ticks);
  return points;
}

/** Counts the edges that cross, and, as worse, those that graze a vertex. */
function clutter(points: Point[], { from, to }: Graph): number {
  const lines = Array.from(from, (start, edge) => [points[start], points[to[edge]]]);
  const side = (a: Point, b: Point, p: Point): number =>
    (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
  return sum(lines, ([a, b]) => {
    const crossed = lines.filter(
      ([c, d]) => side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0,
    );
    const grazed = points.filter(
      (p) => p !== a && p !== b && distance(a, p) + distance(p, b) < distance(a, b) + 4,
    );
    return crossed.length + 4 * grazed.length;
  });
}

/** Turned so that its longest extent runs across. */
function levelled(points: Point[]): Point[] {
  const [centreX, centreY] = [mean(points, ({ x }) => x)!, mean(points, ({ y }) => y)!];
  const centred = points.map(({ x, y }) => ({ x: x - centreX, y: y - centreY }));
  const tilt =
    Math.atan2(
      sum(centred, ({ x, y }) => 2 * x * y),
      sum(centred, ({ x, y }) => x * x - y * y),
    ) / 2;
  const [cos, sin] = [Math.cos(tilt), Math.sin(tilt)];
  return centred.map(({ x, y }) => ({ x: x * cos + y * sin, y: y * cos - x * sin }));
}
