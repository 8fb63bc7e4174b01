import { randomLcg } from 'd3-random';
import fc from 'fast-check';
import * as cpu from '../../src/cpu/forest.ts';
import { createGpu } from '../../src/primitives/index.ts';
import { graphOf } from '../support/forest-cases.ts';

const gpu = createGpu();

export async function forestOf(vertices, edges, arrayName = 'Float32Array') {
  const forest = await (await gpu).spanningForest(graphOf(vertices, edges, globalThis[arrayName]));
  return { edges: [...forest.edges], weight: forest.weight };
}

export async function refusalOf(vertices, edges, replaced = {}) {
  const graph = { ...graphOf(vertices, edges), ...replaced };
  return (await gpu).spanningForest(graph).then(
    () => 'accepted',
    (error) => error.message,
  );
}

async function agrees(graph) {
  const forest = await (await gpu).spanningForest(graph);
  const { edges, weight } = cpu.spanningForest(graph);
  const sameEdges =
    forest.edges.length === edges.length && edges.every((edge, at) => edge === forest.edges[at]);
  return sameEdges && Object.is(forest.weight, weight);
}

export async function checkRandomGraphs(numRuns) {
  const odd = fc.constantFrom(-0, 1e-45, -1e-45, Infinity, -Infinity, 0xffffffff, 0x7fffffff);
  const weight = fc.oneof(fc.integer({ min: -2, max: 2 }), fc.integer(), fc.float({ noNaN: true }), odd);
  const graphs = fc.integer({ min: 1, max: 70 }).chain((vertices) => {
    const edge = fc.tuple(fc.nat(vertices - 1), fc.nat(vertices - 1), weight);
    const Weights = fc.constantFrom(Float32Array, Int32Array, Uint32Array);
    return fc.tuple(fc.constant(vertices), fc.array(edge, { maxLength: 120, size: 'max' }), Weights);
  });
  const property = fc.asyncProperty(graphs, (parts) => agrees(graphOf(...parts)));
  const details = await fc.check(property, { seed: 6, numRuns });
  return fc.defaultReportMessage(details) ?? `${details.numRuns} agree`;
}

const SHAPES = {
  'a path of rising weights': (edge) => [edge, edge + 1, edge],
  'a path of falling weights': (edge) => [edge, edge + 1, -edge],
  'a path of equal weights': (edge) => [edge + 1, edge, 1],
  // Pairs merge, then pairs of pairs: the most rounds that a graph can take.
  'a path weighted like a ruler': (edge) => [edge, edge + 1, (edge + 1) & -(edge + 1)],
  'a star': (edge, pick) => [0, edge + 1, pick(5)],
  'a sparse graph of many components': (edge, pick, count) => [pick(count), pick(4) ? edge : 0, pick(9) - 4],
  'a dense graph of ties': (edge, pick) => [pick(300), pick(300), pick(3)],
  'a random graph': (edge, pick, count) => [pick(count / 4), pick(count / 4), pick(1e6) / 7],
};

export function agreesOnShape(shape, count) {
  const random = randomLcg(0.6);
  const pick = (below) => Math.floor(random() * below);
  const [from, to, weights] = [new Uint32Array(count), new Uint32Array(count), new Float32Array(count)];
  for (let edge = 0; edge < count; edge++) {
    [from[edge], to[edge], weights[edge]] = SHAPES[shape](edge, pick, count);
  }
  return agrees({ vertices: count + 1, from, to, weights });
}
