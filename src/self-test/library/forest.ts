import * as cpu from '../../cpu/forest.ts';
import type { Gpu } from '../../primitives/index.ts';
import { type Check, expectNumbers, expectTrue } from './check.ts';
import { Dice } from './inputs.ts';

type Shape = (edge: number, dice: Dice, count: number) => [from: number, to: number, weight: number];

const SHAPES: Record<string, Shape> = {
  'a path of rising weights': (edge) => [edge, edge + 1, edge],
  'a path of falling weights': (edge) => [edge, edge + 1, -edge],
  'a path of equal weights': (edge) => [edge + 1, edge, 1],
  // Pairs merge, then pairs of pairs: the most rounds that a graph can take.
  'a path weighted like a ruler': (edge) => [edge, edge + 1, (edge + 1) & -(edge + 1)],
  'a star': (edge, dice) => [0, edge + 1, dice.below(5)],
  'a sparse graph of many components': (edge, dice, count) => [
    dice.below(count),
    dice.below(4) ? edge : 0,
    dice.below(9) - 4,
  ],
  'a dense graph of ties': (_, dice) => [dice.below(300), dice.below(300), dice.below(3)],
  'a random graph': (_, dice, count) => [dice.below(count / 4), dice.below(count / 4), dice.below(1e6) / 7],
};

function graphOf(shape: Shape, count: number): cpu.Graph {
  const dice = new Dice(10);
  const [from, to, weights] = [new Uint32Array(count), new Uint32Array(count), new Float32Array(count)];
  for (let edge = 0; edge < count; edge++) [from[edge], to[edge], weights[edge]] = shape(edge, dice, count);
  return { vertices: count + 1, from, to, weights };
}

export async function agreeOnForest(gpu: Gpu, graph: cpu.Graph): Promise<void> {
  const found = await gpu.spanningForest(graph);
  const { edges, weight } = cpu.spanningForest(graph);
  expectNumbers('edges of the forest', found.edges, edges);
  expectTrue(Object.is(found.weight, weight), `The forest weighs ${found.weight}, not ${weight}.`);
}

/** With `vertices` a power of two, a path over them needs every round that is recorded. */
export function forestChecks(vertices: number): Check[] {
  return Object.entries(SHAPES).map(([name, shape]) => ({
    name: `spanning forest of ${name}`,
    run: ({ gpu }) => agreeOnForest(gpu, graphOf(shape, vertices - 1)),
  }));
}
