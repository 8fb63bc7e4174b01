import { sort as sortOnCpu } from '../../../src/cpu/sort.ts';
import type { Gpu, View } from '../../../src/primitives/index.ts';
import { randomWords, type Trial, type Work } from '../kit.ts';

// 13 points of two floats.
const WIDTH = 26;

export const sortRecords: Work = {
  name: 'sort-records',
  largest: { hardware: 20, software: 10 },
  prepare(kit, n) {
    const words = randomWords(n);
    const records = randomWords(n * WIDTH, 2);
    const expected = sortOnCpu(words, { payload: records }).payload as Uint32Array;
    const payload = kit.upload(records);
    const trial = (gpu: Gpu, keys: View): Trial => {
      const outputs = {
        sortedKeys: kit.allocate(keys.length as number),
        sortedPayload: kit.allocate(n * WIDTH),
      };
      return {
        record: (encoder) => gpu.encode.sort(encoder, { keys, payload, ...outputs }),
        verify: () => kit.holds(outputs.sortedPayload, expected),
      };
    };
    return {
      ...kit.bothPaths((gpu) => trial(gpu, kit.upload(words))),
      // The same sort of pairs, with a copy of the key for each word. Making the copies is not timed.
      'repeated-keys': () =>
        trial(kit.gpus.upsweep, kit.upload(records.map((_, index) => words[Math.floor(index / WIDTH)]))),
    };
  },
};
