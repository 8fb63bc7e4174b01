import { sum } from 'd3-array';
import { count, type ElementType, type Values } from '../../data/element.ts';
import { type Comparator, comparatorsOf } from '../../stage/network/comparators.ts';
import { read, say, type Sentence, write } from '../../stage/sentence.ts';
import type { Version } from '../../trace/cells.ts';
import type { Program } from '../../trace/program.ts';
import type { Step, Timeline } from '../../trace/timeline.ts';
import type { Trace } from '../../trace/trace.ts';
import { constants, paddedLength } from '../prelude.ts';
import { fixedProgram } from '../programs.ts';
import type { Count } from '../topic.ts';
import { ITEM, packItems, unpackItems } from './items.ts';

/** The buffer that a network sorts in place. */
export const WIRES = 'items';

export interface Network {
  id: string;
  title: string;
  /** A kernel whose `main` sorts `items: array<Item>` in one workgroup. It may use `N` and `PADDED`. */
  source: string;
}

interface NetworkPlan {
  name: string;
  source: string;
  keys: Values;
  /** WGSL that declares the type `Key` and `fn goes_before(a: Key, b: Key) -> bool`. */
  ordering: string;
}

export function networkProgram({ name, source, keys, ordering }: NetworkPlan): Program {
  const sizes = constants({ N: keys.length, PADDED: paddedLength(keys.length) });
  return fixedProgram(
    { name, source, prelude: [sizes, ITEM, ordering].join('\n') },
    { [WIRES]: packItems(keys) },
  );
}

export function readNetwork({ after }: Trace, type: ElementType): { keys: Values; order: Uint32Array } {
  return unpackItems(after[WIRES], type);
}

/** One comparator of a round in words: one that swapped, if any did. */
export function tellComparison(comparators: Comparator[], name: (item: Version) => string): Sentence {
  const example = comparators.find(({ swapped }) => swapped) ?? comparators[0];
  if (!example) return say`No two values meet in this round, so nothing moves.`;
  const [left, right] = [name(example.left), name(example.right)];
  return example.swapped
    ? say`Thread ${example.thread} finds ${read(left)} before ${read(right)} and swaps them to ${write(right)}, ${write(left)}.`
    : say`Thread ${example.thread} finds ${read(left)} and ${read(right)} in order, and no pair needs a swap.`;
}

export function networkCounts(step: Step, { timeline }: { timeline: Timeline }): Count[] {
  const rounds = timeline.steps.map((each) => comparatorsOf(timeline, timeline.array(WIRES), each));
  const soFar = rounds.slice(0, step.index + 1);
  const compared = (some: Comparator[][]): number => sum(some, ({ length }) => length);
  const swaps = sum(soFar, (round) => round.filter(({ swapped }) => swapped).length);
  return [
    { value: compared(soFar), label: `of ${count(compared(rounds))} compared` },
    { value: swaps, label: 'swapped' },
    { value: rounds.filter(({ length }) => length > 0).length, label: 'rounds deep' },
  ];
}
