// What each thread of a shared heap does in each step.
import { range } from 'd3-array';
import { cached } from '../../cached.ts';
import type { KeysScene } from '../keys.ts';
import { type LockMove, lockMoveOf } from './lock-steps.ts';

export type Doing = 'works' | 'waits' | 'spins' | 'holds' | 'gives up';

export interface LaneStep {
  /** By thread. A thread that is finished, or that got no time, does nothing. */
  doings: (Doing | undefined)[];
  /** The failed tries of each thread in this step. */
  fails: number[];
  /** The thread that has the heap. */
  owner?: number;
  /** What the step's lock holder, or a thread that gave up, did last. */
  move?: LockMove;
}

function barrierLanes({ timeline, options }: KeysScene): LaneStep[] {
  return timeline.steps.map(({ writes }) => {
    const owner = writes[0]?.writer!.thread;
    const doings = range(options.threads).map((thread) => (thread === owner ? 'works' : 'waits'));
    return { doings: owner === undefined ? [] : doings, fails: [], owner };
  });
}

function lockLanes({ timeline, options }: KeysScene): LaneStep[] {
  let holder: number | undefined;
  return timeline.steps.map((step) => {
    const threads = range(options.threads);
    const events = timeline
      .eventsOf(step)
      .map((event) => ({ thread: event.thread, move: lockMoveOf(event, timeline.trace.shape) }));
    const last = events.find(({ move }) => move && move !== 'fail');
    if (last?.move === 'lock') holder = last.thread;
    const owner = holder;
    if (last?.move === 'unlock') holder = undefined;

    const movesOf = (thread: number): LockMove[] =>
      events.flatMap((event) => (event.thread === thread && event.move) || []);
    const fails = threads.map((thread) => movesOf(thread).filter((move) => move === 'fail').length);
    const doings = threads.map((thread): Doing | undefined => {
      if (movesOf(thread).includes('give up')) return 'gives up';
      if (thread === owner) return movesOf(thread).length > 0 ? 'works' : 'holds';
      return fails[thread] > 0 ? 'spins' : undefined;
    });
    return { doings, fails, owner, move: last?.move };
  });
}

export const lanesOf = cached((scene: KeysScene): LaneStep[] =>
  scene.algorithm === 'global-lock' ? lockLanes(scene) : barrierLanes(scene),
);
