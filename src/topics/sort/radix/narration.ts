import { greatest, sum } from 'd3-array';
import { typeOf } from '../../../data/element.ts';
import { plural, read, say, type Sentence, write } from '../../../stage/sentence.ts';
import type { Version } from '../../../trace/cells.ts';
import type { Step } from '../../../trace/timeline.ts';
import type { Count, Narration } from '../../topic.ts';
import { nameOf, sortFigure } from '../faces.ts';
import { isDescending, type SortScene } from '../job.ts';
import { tellTies } from '../ties.ts';
import { digitName, type Pass, passesOf } from './passes.ts';
import { countsFromLeast } from './program.ts';

type Namer = (item: Version) => string;

export function narrateRadix(step: Step, scene: SortScene): Narration {
  if (step.index === 0) {
    return {
      sentence: say`Radix sort never compares two keys. It groups them by one digit at a time, lowest digit first, and each pass keeps the order that the last one made.`,
    };
  }
  const { passes, threads } = passesOf(scene);
  const { face } = sortFigure(scene);
  const name: Namer = (item) => nameOf(face(item, step.index));
  const pass = passes.find(
    ({ countStep, scatterStep }) => countStep <= step.index && step.index <= scatterStep,
  );
  if (!pass) return { sentence: tellEncoding(scene, name) };

  const detail = `pass ${passes.indexOf(pass) + 1} of ${passes.length}`;
  if (step.index === pass.countStep) return { detail, sentence: tellCount(pass, threads) };
  if (step.index === pass.scanStep) return { detail, sentence: tellScan(pass, threads) };

  const { from, to, digit } = greatest(pass.moves, (move) => Math.abs(move.to.index - move.from.index))!;
  const move = say`${read(name(from))} has digit ${read(digitName(digit))} and takes its counter’s next place, ${write(to.index)}.`;
  if (pass !== passes.at(-1)) {
    const sorted = pass.place === 0 ? 'digit' : `${pass.place + 1} digits`;
    return {
      detail,
      sentence: say`${move} Keys with the same digit keep their order, so all are now sorted by their last ${sorted}.`,
    };
  }
  const ties = tellTies(
    to.array.row(step.index),
    (item) => face(item, step.index),
    'since no pass reorders a tie',
  );
  return {
    detail,
    sentence: say`${move} No higher digit differs, so the keys are sorted.${ties && say` ${ties}`}`,
  };
}

function tellEncoding(scene: SortScene, name: Namer): Sentence {
  const { passes, radix, digits } = passesOf(scene);
  const example = passes[0].moves[0].from;
  const written = say`${read(name(example))} is ${write(digits[0])} in base ${radix}`;
  const work = `That takes ${plural(passes.length, 'pass', 'passes')}: a digit that all keys share is skipped.`;
  return say`${howKeysBecomeDigits(scene)}: ${written}. ${work}`;
}

function howKeysBecomeDigits(scene: SortScene): string {
  const descending = isDescending(scene);
  if (typeOf(scene.data.values) === 'f32') {
    return `A float’s bits become a whole number that ${descending ? 'falls' : 'rises'} as the float rises, with NaN last`;
  }
  if (countsFromLeast(scene)) {
    return `Digits have no sign, so each key is counted ${descending ? 'down from the largest' : 'up from the smallest'}`;
  }
  return descending
    ? 'Every bit is flipped, so that large keys get small digits'
    : 'Each key is read as digits';
}

function tellCount({ counts, moves }: Pass, threads: number): Sentence {
  const { thread, digit, counter } = greatest(moves, (move) => counts[move.counter].value)!;
  const own = moves.filter((move) => move.thread === thread).length;
  const reason =
    threads > 1
      ? 'Each thread has a counter of its own for each digit, so none needs an atomic.'
      : 'How many keys have each digit is all that it takes to place them.';
  return say`Thread ${thread} looks at the marked digit of its ${plural(own, 'key')}, and finds ${write(counts[counter].value)} with digit ${read(digitName(digit))}. ${reason}`;
}

function tellScan({ counts, starts, moves }: Pass, threads: number): Sentence {
  const { thread, digit, counter } = greatest(
    moves,
    (move) =>
      Number(move.thread > 0) +
      Number(move.digit > 0) +
      Number(starts[move.counter].value > starts[move.digit * threads].value),
  )!;
  const total = (from: number, to: number): number => sum(counts.slice(from, to), ({ value }) => value);
  const [lower, earlier] = [total(0, digit * threads), total(digit * threads, counter)];
  return say`An exclusive scan turns counts into places. Thread ${thread}’s keys with digit ${digitName(digit)} come after ${read(lower)} with a lower digit and ${read(earlier)} from earlier threads, so they start at ${write(starts[counter].value)}.`;
}

export function radixCounts(step: Step, scene: SortScene): Count[] {
  const { passes, radix } = passesOf(scene);
  const done = passes.filter(({ scatterStep }) => scatterStep <= step.index);
  return [
    { value: done.length, label: `of ${plural(passes.length, 'pass', 'passes')}` },
    { value: sum(done, ({ moves }) => moves.length), label: 'keys moved' },
    { value: Math.log2(radix), label: radix > 2 ? 'bits a digit' : 'bit a digit' },
  ];
}
