import { expect, test } from 'vitest';
import { PUBLISHED } from '../../e2e/support/recurrence-cases.ts';
import { recurrence } from './recurrence.ts';

test.each(PUBLISHED)('$id', (input) => {
  expect([...recurrence(input)]).toEqual(input.expected);
});

test('each series starts from its own x0', () => {
  expect([...recurrence({ a: [1, 2, 3, 4], b: [2, 3, 0, -1], x0: [10, 20] })]).toEqual([21, 65, 3, 1]);
});
