import { timeGpu } from '../../src/gpu/timer.ts';
import { createStorage } from '../../src/gpu/buffers.ts';
import { ARRAYS } from '../../src/primitives/views.ts';
import { libraryChecks } from '../../src/self-test/library/checks.ts';
import { openRig } from '../../src/self-test/library/rig.ts';

const rigs = {};
const rigFor = (path) => (rigs[path] ??= openRig(path));

export async function runCheck(path, name, largest) {
  const check = libraryChecks(largest).find((check) => check.name === name);
  await check.run(await rigFor(path));
  return 'passed';
}

/** One case of answers.json, with arrays as plain lists. */
export async function answerOf({ op, params: { type, ...options }, input }) {
  const { gpu } = (await rigFor('portable')).small;
  const typed = (numbers, as = type) => numbers && ARRAYS[as].from([numbers].flat(), Number);
  const column = (index, as) => ARRAYS[as].from(input.edges, (edge) => edge[index]);
  const calls = {
    scan: async () => ({
      values: await gpu.scan(typed(input.values), { ...options, heads: typed(input.heads, 'u32') }),
    }),
    reduce: async () => ({ value: await gpu.reduce(typed(input.values), options) }),
    compact: async () => ({ values: await gpu.compact(typed(input.values), options) }),
    sort: () => gpu.sort(typed(input.keys), { ...options, payload: typed(input.payload) }),
    recurrence: async () => ({
      values: await gpu.recurrence({
        a: typed(input.a, 'f32'),
        b: typed(input.b, 'f32'),
        x0: Float32Array.of(input.x0),
      }),
    }),
    async mst() {
      const graph = { ...input, from: column(0, 'u32'), to: column(1, 'u32'), weights: column(2, 'f32') };
      const { edges, weight } = await gpu.spanningForest(graph);
      return { weight, edgeCount: edges.length };
    },
  };
  return calls[op]();
}

/** Times a scan whose input has been destroyed, or has not. */
export async function timeScan(path, isBroken) {
  const { gpu } = await rigFor(path);
  const [input, output] = [0, 1].map(() => ({
    buffer: createStorage(gpu.device, 400),
    type: 'u32',
    length: 100,
  }));
  if (isBroken) input.buffer.destroy();
  const record = (encoder) => gpu.encode.scan(encoder, { input, output });
  return timeGpu(gpu.device, { record }, { samples: 3 }).catch((error) => error.message);
}
