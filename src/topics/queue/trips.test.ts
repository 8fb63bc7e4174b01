import { expect, test } from 'vitest';
import { CASES } from '../../../e2e/bench/app-cases.js';
import { countTrips } from '../../../e2e/support/count-trips.ts';
import { rehearse } from '../../../e2e/support/rehearse.ts';
import { model } from './model.ts';
import { topic } from './topic.ts';

test.each(['batch-queue', 'kruskal-batches', 'boruvka'])('%s takes one round trip', async (algorithm) => {
  const { inputsOf } = CASES.find(({ name }) => name === `queue/${algorithm}`);
  for (const [length, options] of [
    [5, { batch: 1 }],
    [30, { batch: 4, overlap: false }],
    [41, { batch: 16, visits: 3, type: 'f32' }],
  ]) {
    const executor = countTrips();
    const { verdict } = await rehearse(
      topic,
      model,
      { algorithm, options, inputs: inputsOf(length, 2) },
      executor,
    );
    expect([verdict.ok, executor.trips], `${length}`).toEqual([true, 1]);
  }
});
