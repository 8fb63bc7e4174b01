import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from './support/test.ts';

const file = new URL('../../shared/cases/answers.json', import.meta.url);

test.skip(!existsSync(file), 'The outside cases are not here.');

function casesOf(wanted) {
  const cases = JSON.parse(readFileSync(file, 'utf8')).filter(({ op }) => op === wanted);
  expect(cases).not.toEqual([]);
  return cases;
}

test('recurrence gives every outside answer', async ({ inPage }) => {
  for (const { id, input, expected } of casesOf('recurrence')) {
    const values = await inPage('recurrence', 'solve', { ...input, x0: [input.x0] });
    expect(values, id).toEqual(expected.values.map((value) => expect.closeTo(value, 5)));
  }
});

test('spanningForest gives every outside answer', async ({ inPage }) => {
  for (const { id, input, expected } of casesOf('mst')) {
    const { edges, weight } = await inPage('forest', 'forestOf', input.vertices, input.edges);
    expect(edges, id).toHaveLength(expected.edgeCount);
    expect(weight, id).toBeCloseTo(expected.weight, 5);
  }
});
