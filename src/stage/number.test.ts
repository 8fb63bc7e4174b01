import { expect, test } from 'vitest';
import { boundLabel } from './number.ts';

test('the bound beside a row of bars holds for its largest value', () => {
  const labels = [0, 99, 1100, 10_034, -1084, 0.5, Math.fround(0.1)].map(boundLabel);
  expect(labels).toEqual(['≤ 0', '≤ 99', '≤ 1.1k', '≤ 10.1k', '≥ −1.09k', '≤ 0.5', '≤ 0.1']);
  expect([1.21e-7, 3.01e38].map(boundLabel)).toEqual(['≤ 1.3e-7', '≤ 3.1e38']);
});
