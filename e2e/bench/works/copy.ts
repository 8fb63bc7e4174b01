import { randomWords, type Work } from '../kit.ts';

export const copy: Work = {
  name: 'copy',
  prepare(kit, n) {
    const values = randomWords(n);
    const views = { input: kit.upload(values), output: kit.allocate(n) };
    return {
      upsweep: () => ({
        record: (encoder) => kit.gpus.upsweep.encode.copy(encoder, views),
        verify: () => kit.holds(views.output, values),
      }),
    };
  },
};
