import fc from 'fast-check';
import { expect, test } from 'vitest';
import { graphOf, PUBLISHED } from '../../e2e/support/forest-cases.ts';
import { spanningForest } from './forest.ts';

test.each(PUBLISHED)('$id', ({ vertices, edges, weight, edgeCount }) => {
  const forest = spanningForest(graphOf(vertices, edges));
  expect(forest.edges).toHaveLength(edgeCount);
  expect(forest.weight).toBeCloseTo(weight, 5);
});

// By definition: an edge is in the forest unless edges that come before it already join its ends.
function isNeeded({ from, to, weights }, edge) {
  const before = (other) =>
    weights[other] < weights[edge] || (weights[other] === weights[edge] && other < edge);
  const reached = new Set([from[edge]]);
  for (const vertex of reached) {
    for (const other of [...weights.keys()].filter(before)) {
      if (from[other] === vertex) reached.add(to[other]);
      if (to[other] === vertex) reached.add(from[other]);
    }
  }
  return !reached.has(to[edge]);
}

test('picks exactly the edges that no lighter or earlier ones replace', () => {
  const weight = fc.oneof(
    fc.integer({ min: -2, max: 2 }),
    fc.integer(),
    fc.float({ noNaN: true }),
    fc.constant(-0),
  );
  const edges = fc.array(fc.tuple(fc.nat(9), fc.nat(9), weight), { maxLength: 30, size: 'max' });
  fc.assert(
    fc.property(edges, fc.constantFrom(Float32Array, Int32Array, Uint32Array), (edges, Weights) => {
      const graph = graphOf(10, edges, Weights);
      const needed = [...edges.keys()].filter((edge) => isNeeded(graph, edge));
      expect([...spanningForest(graph).edges]).toEqual(needed);
    }),
    { seed: 6, numRuns: 300 },
  );
});

test('refuses a faulty edge by its position', () => {
  const withEdge = (edge) => () => spanningForest(graphOf(3, [[0, 1, 1], edge]));
  expect(withEdge([1, 3, 1])).toThrow('Edge 1 ends at vertex 3, but the graph has 3 vertices.');
  expect(withEdge([1, 2, NaN])).toThrow('Edge 1 has the weight NaN.');
});
