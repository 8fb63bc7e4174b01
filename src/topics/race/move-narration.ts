import { code, fault, plural, read, right, say, type Sentence, write } from '../../stage/sentence.ts';
import { type Contest, lossOf, type TimedMove, writeBefore } from './contest.ts';
import type { MoveKind } from './moves.ts';

type Teller = (move: TimedMove, contest: Contest, cap: number) => Sentence;

/** What the thread knew of the counter before this move. */
const lastSeen = (move: TimedMove, { attempts }: Contest): number | undefined =>
  attempts[move.thread].moves.findLast(({ step }) => step < move.step)?.saw;

const TELLERS: Record<MoveKind, Teller> = {
  read({ thread, saw, step }, { moves }) {
    const twin = moves.findLast((other) => other.step < step && other.saw === saw);
    return twin
      ? say`Thread ${thread} reads ${read(saw!)}, as thread ${twin.thread} did. They now hold the same ticket, and neither can know it.`
      : say`Thread ${thread} reads ${read(saw!)}: its ticket. Until it writes, any thread that reads gets the same number.`;
  },

  write(move, contest) {
    const [ticket, left] = [read(lastSeen(move, contest)!), write(move.left!)];
    const loss = lossOf(move, contest);
    if (loss === 0)
      return say`Thread ${move.thread} writes ${left}. The counter held its ${ticket}, so nothing is lost.`;
    const other = writeBefore(move, contest)!;
    if (other.left === move.left) {
      return say`Threads ${other.thread} and ${move.thread} both read ${ticket} and both wrote ${left}, so ${fault('one increment is lost')}.`;
    }
    const effect =
      loss > 0
        ? fault(`${plural(loss, 'increment is', 'increments are')} lost`)
        : `by luck ${plural(-loss, 'lost increment comes', 'lost increments come')} back`;
    return say`Thread ${move.thread} counts on from a stale ${ticket} and writes ${left} over thread ${other.thread}’s ${other.left}, so ${effect}.`;
  },

  load: ({ thread, saw }, _, cap) =>
    saw! < cap
      ? say`Thread ${thread} loads ${read(saw!)}, which is below the cap of ${cap}. The load is atomic, but the counter can move before the thread’s next access.`
      : say`Thread ${thread} loads ${read(saw!)}. The cap of ${cap} is reached, so it gives up.`,

  add(move, contest) {
    const checked = lastSeen(move, contest);
    const adds = say`from ${read(move.saw!)} to ${write(move.left!)}`;
    if (checked === undefined) {
      return say`Thread ${move.thread} takes the counter ${adds} in one ${code('atomicAdd')}, so the ticket is its alone.`;
    }
    return checked === move.saw
      ? say`Thread ${move.thread} takes the counter ${adds}. It had not moved since the check.`
      : say`Thread ${move.thread} checked at ${read(checked)}, but ${fault('that check is stale')}: it takes the counter ${adds}.`;
  },

  swap: ({ thread, saw, left }) =>
    say`Thread ${thread} expects ${read(saw!)} and finds it, so it swaps in ${write(left!)}. Check and add are one access.`,

  miss: (move, contest, cap) =>
    say`Thread ${move.thread} expects ${read(lastSeen(move, contest)!)} but finds ${read(move.saw!)}, so its swap fails and changes nothing. ${move.saw! < cap ? 'There is still room, so it will try again.' : 'The cap is reached, so it gives up.'}`,
};

/** One access to the counter, and what it means for the thread's value. */
export function tellMove(move: TimedMove, contest: Contest, cap: number): Sentence {
  const sentence = TELLERS[move.kind](move, contest, cap);
  if (move.left === undefined) return sentence;
  if (contest.attempts[move.thread].winStep !== move.step) {
    return say`${sentence} Its ticket is not below the cap, so its value stays.`;
  }
  const { winners } = contest.scores[move.step];
  return winners > cap
    ? say`${sentence} That makes ${winners} zeros: ${fault(`the cap of ${cap} is broken`)}.`
    : say`${sentence} Value ${move.thread} becomes 0: ${right(`${winners} of ${cap}`)} allowed.`;
}
