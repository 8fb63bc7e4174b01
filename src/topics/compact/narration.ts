import { greatest } from 'd3-array';
import { plural, read, say, type Sentence, write } from '../../stage/sentence.ts';
import type { Version } from '../../trace/cells.ts';
import type { Step } from '../../trace/timeline.ts';
import type { Narration } from '../topic.ts';
import { type CompactScene, keptBefore } from './program.ts';
import { firstInversion, goalOf, itemValue, outputsOf } from './wording.ts';

type Teller = (step: Step, scene: CompactScene) => Sentence;

const writesTo = (name: string, step: Step): Version[] =>
  step.writes.filter(({ array }) => array.name === name);

const NONE_KEPT = say`No value is to be kept, so no thread writes, and the result is empty.`;

const TELLERS: Record<string, Teller> = {
  Flag(step, scene) {
    const examples = [1, 0].flatMap((flag) => step.writes.find(({ value }) => value === flag) ?? []);
    const told = examples.flatMap(({ index, value }, i) => {
      const item = itemValue(scene.timeline.array('input').at(index, 0), scene);
      return say`${i > 0 && ', and '}${read(item)} ${value ? 'stays' : 'goes'}, so it gets ${write(value)}`;
    });
    return say`Each thread tests its own value and needs no other: ${told}. What it cannot know alone is where a survivor should go.`;
  },

  Shift: () =>
    say`A survivor’s place is the number of survivors before it. The flags move one cell right, with ${write(0)} in front, so that none counts itself: the scan is exclusive.`,

  Scan(step, { timeline, window }) {
    const example = greatest(step.writes, ({ value }) => value)!;
    const [left, own] = timeline.operandsOf(example);
    const gap = timeline.localAt(example, 'gap')!;
    const sum = say`Thread ${example.writer!.thread} reaches ${plural(gap, 'place')} left: ${read(left.value)} + ${read(own.value)} = ${write(example.value)}`;
    return 2 * gap < window.length
      ? say`${sum}. Each cell now counts the survivors among the ${2 * gap} values before it.`
      : say`${sum}. Each cell now counts all survivors before it, and that count is its offset in the result.`;
  },

  Scatter: (step, scene) => (scene.algorithm === 'partition' ? tellPartition : tellScatter)(step, scene),

  Tickets(step, scene) {
    const tickets = writesTo('tickets', step);
    const first = greatest(tickets, ({ value }) => -value);
    if (!first) return NONE_KEPT;
    const item = itemValue(scene.timeline.array('input').at(first.index, 0), scene);
    return say`${plural(tickets.length, 'thread finds', 'threads find')} a survivor and ${tickets.length > 1 ? 'draw' : 'draws'} a ticket from one atomic counter: ${read(item)} gets ${write(first.value)}. No ticket is given twice, but they go by arrival, not by position.`;
  },

  Append(_, scene) {
    const outputs = outputsOf(scene);
    if (outputs.length === 0) return NONE_KEPT;
    const inversion = firstInversion(outputs);
    if (!inversion) {
      return say`Each survivor goes to the place on its ticket. This time the tickets came in input order, but nothing promised that: atomic does not mean ordered.`;
    }
    const [early, late] = inversion.map((output) => write(itemValue(output, scene)));
    return say`Each survivor goes to the place on its ticket, with no scan. But ${early} now stands before ${late}, which came first in the input: atomic does not mean ordered.`;
  },
};

function tellScatter(step: Step, scene: CompactScene): Sentence {
  // An example is clearest when its value, flag and offset all differ.
  const example = greatest(
    writesTo('output', step),
    (output) => new Set([itemValue(output, scene), output.index, 1]).size * 1000 + output.index,
  );
  if (!example) return NONE_KEPT;
  const item = itemValue(example, scene);
  const move = say`${read(item)} has flag ${read(1)} and offset ${read(example.index)}, so it lands in place ${write(example.index)}`;
  const before = keptBefore(scene);
  if (before > 0)
    return say`${move}. With the ${plural(before, 'survivor')} left of this window, that is place ${before + example.index} of the whole result.`;
  const [count] = writesTo('count', step);
  const [offset, flag] = scene.timeline.operandsOf(count);
  return say`${move}. Offsets only grow, so the order is kept. The count is the last offset plus the last flag: ${read(offset.value)} + ${read(flag.value)} = ${write(count.value)}.`;
}

function tellPartition(step: Step, scene: CompactScene): Sentence {
  const kept = writesTo('count', step)[0].value;
  const other = writesTo('output', step).findLast(({ index }) => index >= kept);
  if (!other) return say`Every value is kept, so each goes to its offset, which is where it was.`;
  const { index } = other.item;
  const offset = scene.timeline.array('offsets').at(index, step.index).value;
  return say`The ${read(kept)} kept go to their offsets, and the others line up behind them, so input ${index} goes to ${read(kept)} + ${index} − ${read(offset)} = ${write(other.index)}. Both sides keep their order: this is a stable sort on one bit.`;
}

/** @param idea The algorithm in one sentence, for step 0. */
export function narrateCompaction(step: Step, scene: CompactScene, idea: string): Narration {
  if (step.index === 0)
    return { sentence: say`The job is to ${goalOf(scene.options)} and keep the order. ${idea}` };
  const gap = step.phase === 'Scan' ? scene.timeline.localAt(step.writes[0], 'gap') : undefined;
  return { detail: gap === undefined ? undefined : `gap ${gap}`, sentence: TELLERS[step.phase](step, scene) };
}
