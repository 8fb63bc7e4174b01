import { count } from '../data/element.ts';
import { shortNumber } from '../stage/number.ts';

/** One of an outcome's totals: a count, or a sum of floats of any size. */
export function totalText(total: number): string {
  return Number.isSafeInteger(total) ? count(total) : shortNumber(total);
}
