import { describe, expect, test } from 'vitest';
import { CASES } from '../../e2e/bench/app-cases.js';
import { loadTeachingTopic } from '../self-test/teaching/check.ts';
import { typeKernel } from '../wgsl/kernel.ts';
import { instrument } from './instrument.ts';

describe('one text serves every length', () => {
  test.each(CASES)('$name', async ({ name, most, inputsOf }) => {
    const [id, algorithm] = name.split('/');
    const { topic, model: main } = await loadTeachingTopic(id);
    const options = Object.fromEntries(
      Object.entries(topic.options).map(([key, { initial }]) => [key, initial]),
    );
    const model = (await main.variant?.(options, algorithm)) ?? main;
    async function instrumentedAt(length) {
      const inputs = Object.entries(inputsOf(length, 1)).map(([role, text]) => [role, { text }]);
      const data = await model.load(Object.fromEntries(inputs), options, algorithm);
      const job = { algorithm, options, data, window: { start: 0, length }, origin: 'gpu' };
      const { kernel } = topic.algorithms.find((each) => each.id === algorithm).program(job);
      return typeKernel(kernel).entries.map((entry) => instrument(entry).code);
    }
    const longest = await instrumentedAt(most);
    for (const length of [2, 5, 16, 33]) expect(await instrumentedAt(length), `${length}`).toEqual(longest);
  });
});
