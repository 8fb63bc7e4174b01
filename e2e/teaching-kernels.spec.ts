import { wantedAdapter } from './support/browser.js';
import { expect, test } from './support/test.ts';

// Each case compiles a kernel, which takes a software adapter far longer.
const RUNS = wantedAdapter === 'hardware' ? 40 : 4;

const SCHEDULE_INDEPENDENT = [
  ['scan', 'hillis-steele'],
  ['scan', 'blelloch'],
  ['scan', 'brent-kung'],
  ['scan', 'many-workgroups'],
  ['compact', 'flag-scan-scatter'],
  ['compact', 'partition'],
];

SCHEDULE_INDEPENDENT.forEach(([topic, algorithm], seed) => {
  test(`${algorithm} on WebGPU matches the CPU, and its trace the simulator's`, async ({ inPage }) => {
    for (const run of await inPage('topics', 'seededRuns', topic, algorithm, seed, RUNS)) {
      expect(run).toMatchObject({ label: 'matches the CPU', isSameTrace: true });
    }
  });
});

test('atomic append on WebGPU keeps the right values, in some order', async ({ inPage }) => {
  for (const run of await inPage('topics', 'seededRuns', 'compact', 'atomic-append', 9, RUNS)) {
    expect(run.label, run.place).toMatch(/^(matches the CPU|order lost)$/);
  }
});

test("the arrows follow the kernel's text", async ({ inPage }) => {
  expect(await inPage('topics', 'arrowsOf', 2, '', '')).toEqual(['1→1', '0→1', '2→2', '1→2', '3→3', '2→3']);
  const changed = await inPage('topics', 'arrowsOf', 2, 'sums[t - gap]', 'sums[0]');
  expect(changed).toEqual(['1→1', '0→1', '2→2', '0→2', '3→3', '0→3']);
});
