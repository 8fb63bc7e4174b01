import { expect, test } from 'vitest';
import { rehearse } from '../../../e2e/support/rehearse.ts';
import { createSimulator } from '../../simulator/simulator.ts';
import { findQuestion, isRight, nameOf } from './question.ts';

async function ask(topicId, id, values, from, options = {}) {
  const { topic } = await import(`../../topics/${topicId}/topic.ts`);
  const { model } = await import(`../../topics/${topicId}/model.ts`);
  const { scene } = await rehearse(
    topic,
    model,
    { algorithm: id, options, inputs: { values } },
    createSimulator(),
  );
  return findQuestion({ algorithm: topic.algorithms.find((each) => each.id === id), scene }, from);
}

// Hand-ins hold answers by position. If this changes, old ones are marked wrongly.
test('a step’s question is always about the same cells, and a plain copy is passed over', async () => {
  const { step, cells, example } = await ask('scan', 'blelloch', '3 1 7 0 4 1 6 3 2 9 5 8 1 4 2 6', 1);
  expect([step, nameOf(example), ...cells.map(nameOf)]).toEqual([
    2,
    'tree[1]',
    'tree[7]',
    'tree[11]',
    'tree[15]',
  ]);
});

test('a ticket that depends on which thread came first is not asked for', async () => {
  const { cells } = await ask('compact', 'atomic-append', '5 0 6 0 7 0', 1);
  expect(cells.map(nameOf)).not.toContain('tickets[2]');
});

test('the bits of a float key are not asked for', async () => {
  expect(await ask('sort', 'bitonic', '2.5 -1.5 0.25 8.5', 1)).toBeUndefined();
});

test('a float may be rounded, and a whole number may not', async () => {
  const [float] = (await ask('scan', 'hillis-steele', '0.1 0.2333', 1)).cells;
  expect(['0.3333', ' .3332', '0.33', ''].map((text) => isRight(float, text))).toEqual([
    true,
    true,
    false,
    false,
  ]);
  const [whole] = (await ask('scan', 'hillis-steele', '5000 -10001', 1)).cells;
  expect(['-5001', '−5001', '-5000'].map((text) => isRight(whole, text))).toEqual([true, true, false]);
});
