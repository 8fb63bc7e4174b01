import { group, sort, sum } from 'd3-array';
import type { Buffers } from '../trace/program.ts';
import type { SearchResult } from './search.ts';

/** Joins the endings of a search that have the same outcome. */
export function byOutcome<Outcome extends number | string>(
  endings: SearchResult<Buffers>,
  outcomeOf: (buffers: Buffers) => Outcome,
): SearchResult<Outcome> {
  const outcomes = Array.from(
    group(endings.outcomes, ({ outcome }) => outcomeOf(outcome)),
    ([outcome, alike]) => ({ outcome, count: sum(alike, ({ count }) => count), schedule: alike[0].schedule }),
  );
  return { ...endings, outcomes: sort(outcomes, ({ outcome }) => outcome) };
}
