import { existsSync, readdirSync } from 'node:fs';
import { wantedAdapter } from './support/browser.js';
import { expect, test } from './support/test.ts';

// Each case compiles a kernel, which takes a software adapter far longer.
const RUNS = wantedAdapter === 'hardware' ? 20 : 3;

/** The teaching kernels that race on purpose. */
const PLANTED = ['plain-counter.wgsl', 'one-barrier.wgsl', 'wrong-barrier.wgsl', 'one-dispatch.wgsl'];
/** The kernels and switches that cause no race, yet are there to give a wrong result. */
const UNSOUND = [
  'check-then-add.wgsl',
  'closed-form.wgsl',
  'multiply-then-add.wgsl',
  'global-lock.wgsl',
  'swap',
];

const folder = new URL('../src/topics/', import.meta.url);

// The blank kernel is the user's own, and has no result to be held to.
const isTeaching = (name) => name !== 'blank' && existsSync(new URL(`${name}/topic.ts`, folder));

for (const topic of readdirSync(folder).filter(isTeaching)) {
  test(`${topic}: WebGPU matches the CPU and the simulator, and only planted races are found`, async ({
    inPage,
  }) => {
    test.slow();
    for (const algorithm of await inPage('topics', 'algorithmsOf', topic)) {
      const runs = await inPage('topics', 'compareAlgorithm', topic, algorithm, RUNS);
      if (PLANTED.includes(runs[0].kernel)) {
        const found = runs.map(({ faults }) =>
          faults.map((each) => each.some(({ kind }) => kind === 'race')),
        );
        expect(found, algorithm).toContainEqual([true, true]);
        continue;
      }
      for (const { kernel, options, input, verdict, ...compared } of runs) {
        expect(compared, input).toEqual({ difference: null, faults: [[], []] });
        const isSound = !UNSOUND.some((name) => name === kernel || options[name] === true);
        if (isSound) expect(verdict, input).toMatch(/^(right|order lost)$/);
      }
    }
  });
}

test("the arrows follow the kernel's text", async ({ inPage }) => {
  expect(await inPage('topics', 'arrowsOf', 2, '', '')).toEqual(['0→1', '1→1', '1→2', '2→2', '2→3', '3→3']);
  const changed = await inPage('topics', 'arrowsOf', 2, 'sums[t - gap]', 'sums[0]');
  expect(changed).toEqual(['0→1', '1→1', '0→2', '2→2', '0→3', '3→3']);
});
