// Threads that share a lock keep no common pace, so its steps follow whoever holds it.
import { group } from 'd3-array';
import type { Cut } from '../../../trace/cuts.ts';
import type { KernelShape, ThreadLog, TraceEvent } from '../../../trace/trace.ts';

export type LockMove = 'lock' | 'fail' | 'ticket' | 'store' | 'unlock' | 'give up';

export function lockMoveOf(
  { site, atomic }: Pick<TraceEvent, 'site' | 'atomic'>,
  { sites, variables }: KernelShape,
): LockMove | undefined {
  const { kind, variable } = sites[site];
  const name = variables[variable ?? -1]?.name;
  if (name === 'lost' && kind === 'write') return 'give up';
  if (!atomic?.wrote) return undefined;
  if (name === 'lock') return atomic.old === undefined ? 'unlock' : atomic.old === 0 ? 'lock' : 'fail';
  return name === 'size' ? 'ticket' : name === 'heap' ? 'store' : undefined;
}

/**
 * A GPU tells the order of the pushes, through the place that each took in the heap. It does not tell when a
 * thread gave up, so that follows the first push that can have been in its way.
 */
function orderByTickets({ events }: ThreadLog, moves: (LockMove | undefined)[]): number[] {
  const attempts: { rank: number; positions: number[] }[] = [];
  for (const positions of group(moves.keys(), (position) => events.threads[position]).values()) {
    let [start, rank] = [0, 0.5];
    positions.forEach((position, at) => {
      if (moves[position] === 'ticket') rank = events.atomics.get(position)!.old ?? rank;
      const isOver =
        moves[position] === 'unlock' || moves[position] === 'give up' || at === positions.length - 1;
      if (!isOver) return;
      attempts.push({ rank, positions: positions.slice(start, at + 1) });
      start = at + 1;
      rank += moves[position] === 'unlock' ? 0.5 : 1e-3;
    });
  }
  return attempts.sort((a, b) => a.rank - b.rank).flatMap(({ positions }) => positions);
}

export const cutAtLock: Cut = (log, shape) => {
  const moves = Array.from(log.events.sites, (site, position) =>
    lockMoveOf({ site, atomic: log.events.atomics.get(position) }, shape),
  );
  const steps: number[][] = [];
  let waiting: number[] = [];
  let stores = 0;

  /** The event that ends a step comes first in it, and so gives it its name. */
  function close(last?: number): void {
    const joinsLast =
      last !== undefined && moves[last] === 'give up' && moves[steps.at(-1)?.[0] ?? -1] === 'give up';
    const events = last === undefined ? waiting : [last, ...waiting];
    steps.push(joinsLast ? [...steps.pop()!, ...events] : events);
    waiting = [];
  }
  function hasSpun(): boolean {
    const failed = waiting
      .filter((position) => moves[position] === 'fail')
      .map((position) => log.events.threads[position]);
    return new Set(failed).size < failed.length;
  }

  for (const position of log.order ?? orderByTickets(log, moves)) {
    const move = moves[position];
    if (move === 'ticket') {
      stores = 0;
      if (hasSpun()) close();
    }
    // A push is one store, and each swap after it is two.
    const endsStep =
      move === 'store' ? stores++ % 2 === 0 : move === 'lock' || move === 'unlock' || move === 'give up';
    if (endsStep) close(position);
    else waiting.push(position);
  }
  if (steps.length === 0 || waiting.some((position) => moves[position])) close();
  else steps.push([...steps.pop()!, ...waiting]);
  return steps;
};
