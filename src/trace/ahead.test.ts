import { expect, test } from 'vitest';
import { countTrips } from '../../e2e/support/count-trips.ts';
import { sketchCase } from '../simulator/test-programs.ts';
import { runProgram } from './run.ts';

/** The CPU hands each result back, and the kernel doubles it, until it is 16. */
async function doubling(foreseen) {
  const { kernel, buffers, dispatches } = sketchCase({ body: 'out[0] = 2 * data[0];', length: 1 });
  const executor = countTrips();
  const program = {
    kernel,
    buffers,
    *commands() {
      for (let value = 1; value < 16;) {
        yield { kind: 'host', label: 'Hand over', uploads: { data: Uint32Array.of(value) } };
        [value] = (yield dispatches).out;
      }
    },
    foresee: foreseen && ((_, { data }) => ({ out: data.map(foreseen) })),
  };
  const { records } = await runProgram(program, executor);
  const results = records.filter(({ kind }) => kind === 'dispatch').map(({ after }) => after.out[0]);
  return { results, trips: executor.trips };
}

test.each([
  ['nothing', undefined, 4],
  ['all', (value) => 2 * value, 1],
  ['the first result alone', (value) => value + 1, 3],
  ['an early end', () => 99, 4],
])('a program that foresees %s gets the true results', async (_, foreseen, trips) => {
  expect(await doubling(foreseen)).toEqual({ results: [2, 4, 8, 16], trips });
});
