import { extent } from 'd3-array';
import { count } from '../../data/element.ts';
import { code, fault, plural, read, right, say, type Sentence, write } from '../../stage/sentence.ts';
import type { Step } from '../../trace/timeline.ts';
import type { Narration } from '../topic.ts';
import { type Attempt, type Contest, contestOf } from './contest.ts';
import { tellMove } from './move-narration.ts';
import type { RaceScene } from './program.ts';

/** @param idea The version in one sentence, for step 0. */
export function narrateRace(step: Step, scene: RaceScene, idea: string): Narration {
  const contest = contestOf(scene.timeline);
  const { threshold, cap } = scene.options;
  if (step.index === 0) {
    return {
      sentence: say`Each value below ${threshold} wants to become 0, and at most ${cap} may. ${idea}`,
    };
  }
  if (scene.algorithm === 'by-scan') return tellScan(step, scene, contest);
  if (step.index === 1) return { sentence: tellTest(scene, contest) };
  if (contest.isOrdered) return { sentence: tellMove(contest.moves[step.index - 2], contest, cap) };

  const served = contest.attempts.filter(({ ticketStep }) => ticketStep === step.index);
  const isEnd = step.index === scene.timeline.lastStep && !contest.record.unfinished;
  const isAtomic = served[0].moves[0].kind !== 'read';
  return {
    detail: isAtomic ? 'in the counter’s order' : 'by ticket, not by time',
    sentence: say`${tellServed(served, contest, cap, isEnd)} ${isEnd && tellEnd(scene, contest)}`,
  };
}

function tellTest({ options }: RaceScene, { attempts, record, isOrdered }: Contest): Sentence {
  const small = attempts.filter(({ isSmall }) => isSmall).length;
  const below = say`below ${options.threshold}`;
  if (small === 0) return say`No value is ${below}, so no thread goes to the counter.`;
  if (small === 1)
    return say`Only ${read('one value')} is ${below}, so its thread has the counter to itself.`;
  const next = isOrdered
    ? 'Step any thread to choose who goes first.'
    : record.order
      ? 'The schedule decides who gets there first.'
      : 'WebGPU does not say who gets there first: only their tickets tell.';
  return say`${read(count(small))} of ${count(attempts.length)} threads find a value ${below}, and all head for the one counter. ${next}`;
}

/** The threads that the counter served in one step, which all went the same way unless the cap lies between. */
function tellServed(served: Attempt[], { record }: Contest, cap: number, isBrief: boolean): Sentence {
  const [lowest, highest] = extent(served, ({ ticket }) => ticket) as [number, number];
  const tickets = lowest === highest ? read(lowest) : say`${read(lowest)} to ${read(highest)}`;
  const [{ thread, moves }] = served;
  const who = served.length === 1 ? `Thread ${thread}` : plural(served.length, 'thread');
  const won = served.filter(({ winStep }) => winStep !== undefined);
  const fate =
    won.length === 0
      ? say`Nothing becomes 0.`
      : say`${won.length === 1 ? `Value ${won[0].thread} becomes` : `${plural(won.length, 'value')} become`} ${write(0)}.`;
  const because = (reason: Sentence): Sentence | false => !isBrief && say` ${reason} ${fate}`;

  if (moves[0].kind === 'read') {
    const writers = served.filter((attempt) => attempt.moves.length > 1);
    const lost = writers.length - new Set(writers.map(({ ticket }) => ticket)).size;
    if (lost === 0)
      return say`${who} read ${tickets}.${because(say`No other thread counted on from there.`)}`;
    const unknown = !record.order && ', and the GPU does not tell whose';
    return say`${who} read ${lowest === highest && 'the same '}${tickets}.${because(
      say`Equal tickets write equal counts, so ${fault(`${plural(lost, 'increment is', 'increments are')} lost`)}${unknown}.`,
    )}`;
  }
  if (moves[0].kind === 'add') {
    const reason = won.length > 0 ? say`No other thread can get the same.` : say`They count on past the cap.`;
    return say`${who} got ${served.length === 1 ? 'ticket' : 'tickets'} ${tickets} from ${code('atomicAdd')}.${because(
      won.length === 0 && served.length === 1 ? say`That is not below the cap.` : reason,
    )}`;
  }

  const all = served.flatMap((attempt) => attempt.moves);
  const misses = all.filter(({ kind }) => kind === 'miss').length;
  const stale = won.filter((attempt) => attempt.moves[0].saw !== attempt.ticket).length;
  let reason = say`The counter had not moved since the check.`;
  if (misses > 0) reason = say`${plural(misses, 'swap')} failed on the way, since the counter had moved.`;
  else if (won.length === 0 && lowest < cap)
    reason = say`There is room below the cap, but the add is still to come.`;
  else if (won.length === 0) reason = say`That leaves no room below the cap.`;
  else if (stale > 0) reason = say`${fault(`${plural(stale, 'check')} had gone stale`)} before the add.`;
  return say`${who} found the counter at ${tickets}.${because(reason)}`;
}

function tellEnd({ options: { cap } }: RaceScene, { scores, attempts }: Contest): Sentence {
  const { counter, lost, winners } = scores.at(-1)!;
  const zeros = `${plural(winners, 'value')} became 0`;
  const ending = say`The counter ends at ${write(count(counter))}`;
  const outcome = winners > cap ? say`${fault(zeros)}, with a cap of ${cap}` : right(zeros);
  if (lost > 0) {
    return say`${ending}: threads with equal tickets wrote over each other, so ${fault(`${plural(lost, 'increment is', 'increments are')} lost`)}, and ${outcome}.`;
  }
  if (winners > cap)
    return say`${ending} and ${outcome}: too many threads passed the check before they added.`;
  const countsAll = counter > cap && counter === attempts.filter(({ isSmall }) => isSmall).length;
  return say`${ending}${countsAll && `, not ${count(cap)}, since it counts every attempt`}. Exactly ${outcome}.`;
}

function tellScan(step: Step, scene: RaceScene, contest: Contest): Narration {
  const { timeline, options } = scene;
  const small = count(contest.attempts.filter(({ isSmall }) => isSmall).length);
  if (step.phase === 'Flag') {
    return {
      sentence: say`Each thread writes a flag in a cell of its own, and ${write(small)} are 1. No two threads share a cell, so there is no order to choose.`,
    };
  }
  if (step.phase === 'Scan') {
    const last = step.writes.at(-1)!;
    const gap = timeline.localAt(last, 'gap')!;
    return {
      detail: `gap ${gap}`,
      sentence: say`Each thread adds the count from ${plural(gap, 'place')} to its left, and thread ${last.index} gets ${write(last.value)}. Barriers part the reads from the writes, so every order gives the same.`,
    };
  }
  if (step.phase === 'Add up') {
    return {
      sentence: say`One thread adds up the workgroups’ counts and sets the counter to ${write(small)}. Nobody competes with it, so it needs no atomic.`,
    };
  }
  const { winners } = contest.scores[step.index];
  return {
    sentence: say`A thread’s ticket is the number of small values before its own. So of ${read(small)} small values, ${right(`the first ${count(winners)}`)} become 0, with a cap of ${options.cap}: the same ones in every run.`,
  };
}
