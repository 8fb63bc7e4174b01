import { PUBLISHED } from './support/forest-cases.ts';
import { expect, test } from './support/test.ts';

test('spanningForest gives the published weights', async ({ inPage }) => {
  for (const { id, vertices, edges, weight, edgeCount } of PUBLISHED) {
    const forest = await inPage('forest', 'forestOf', vertices, edges);
    expect(forest.edges, id).toHaveLength(edgeCount);
    expect(forest.weight, id).toBeCloseTo(weight, 5);
  }
});

test('spanningForest skips loops, takes the first of equals, and does not wrap', async ({ inPage }) => {
  const most = 0xffffffff;
  const edges = [
    [0, 0, 0],
    [1, 0, most],
    [0, 1, most],
    [2, 1, most],
  ];
  expect(await inPage('forest', 'forestOf', 4, edges, 'Uint32Array')).toEqual({
    edges: [1, 3],
    weight: 2 * most,
  });
  expect(await inPage('forest', 'forestOf', 0, [])).toEqual({ edges: [], weight: 0 });
});

test('spanningForest equals Kruskal on random graphs', async ({ inPage }) => {
  expect(await inPage('forest', 'checkRandomGraphs', 60)).toBe('60 agree');
});

test('spanningForest names the first faulty edge, and works afterwards', async ({ inPage }) => {
  const refusal = (...args) => inPage('forest', 'refusalOf', ...args);
  const good = [0, 1, 1];
  expect(await refusal(3, [good, [1, 3, 1], [0, 1, NaN]])).toBe(
    'Edge 1 ends at vertex 3, but the graph has 3 vertices.',
  );
  expect(await refusal(3, [good, good, [2, 2, NaN], [9, 0, 1]])).toBe('Edge 2 has the weight NaN.');
  expect(await refusal(0, [good])).toBe('Edge 0 ends at vertex 1, but the graph has 0 vertices.');
  expect(await refusal(2.5, [good])).toMatch('vertices must be a whole number');
  expect(await refusal(2 ** 33, [good])).toMatch(/8589934592.*at most \d+/);
  expect(await refusal(2, [good], { to: Uint32Array.of(1, 1) })).toBe(
    'to has 2 entries, but there are 1 weights.',
  );
  expect(await refusal(2, [good], { from: Int32Array.of(0) })).toBe('from must be a Uint32Array.');
  expect(await refusal(2, [good])).toBe('accepted');
});
