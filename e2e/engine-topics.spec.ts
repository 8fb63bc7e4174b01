import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from './support/test.ts';

/** The teaching kernels that race on purpose. */
const PLANTED = ['plain-counter.wgsl', 'one-barrier.wgsl', 'wrong-barrier.wgsl', 'one-dispatch.wgsl'];

const folder = new URL('../src/topics/', import.meta.url);

for (const topic of readdirSync(folder).filter((name) => existsSync(new URL(`${name}/topic.ts`, folder)))) {
  test(`${topic}: both executors give one trace, and only planted races are found`, async ({ inPage }) => {
    test.slow();
    for (const algorithm of await inPage('engine-topics', 'algorithmsOf', topic)) {
      const runs = await inPage('engine-topics', 'compareAlgorithm', topic, algorithm);
      expect(runs.length, `inputs for ${algorithm}`).toBeGreaterThan(1);
      if (PLANTED.includes(runs[0].kernel)) {
        expect(
          runs.flatMap(({ faults }) => faults),
          algorithm,
        ).toContainEqual(expect.objectContaining({ kind: 'race' }));
      } else {
        for (const run of runs) expect(run, algorithm).toEqual({ ...run, difference: null, faults: [] });
      }
    }
  });
}
