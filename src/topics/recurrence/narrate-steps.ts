import { fault, plural, read, say, type Sentence, unbroken, write } from '../../stage/sentence.ts';
import type { Version } from '../../trace/cells.ts';
import type { Step } from '../../trace/timeline.ts';
import type { Narration } from '../topic.ts';
import { columnOf, placeOf, type RecurrenceScene, valueName } from './block.ts';
import { plotOf } from './plot.ts';
import { closeness, firstMistake, RULE } from './wording.ts';

/** What went into a value from one array. */
function operand(version: Version, name: string, { timeline }: RecurrenceScene): Version {
  return timeline.operandsOf(version).find(({ array }) => array.name === name)!;
}

/** One time step of every series, with the series taking turns as the example. */
function advance(step: Step, scene: RecurrenceScene, reason: string): Narration {
  const { block } = plotOf(scene);
  const example = step.writes[(step.index - 1) % step.writes.length];
  const [a, b, x] = ['a', 'b', 'x'].map((name) => read(operand(example, name, scene).value));
  const sum = unbroken(say`${a} + ${b} × ${x} = ${write(example.value)}`);
  return {
    detail: `t = ${block.firstTime + placeOf(example.index, block).t}`,
    sentence: say`Thread ${example.writer!.thread} gets ${valueName(example.index, scene)}: ${sum}. ${
      step.index < scene.timeline.lastStep ? reason : ending(scene)
    }`,
  };
}

function ending(scene: RecurrenceScene): Sentence {
  const mistake = firstMistake(scene);
  return mistake ? say`Even done serially, f32 loses this series: ${mistake}.` : say`${closeness(scene)}`;
}

export function narrateThreads(step: Step, scene: RecurrenceScene): Narration {
  const isAlone = plotOf(scene).block.series === 1;
  if (step.index === 0) {
    return {
      sentence: say`Each ${RULE} needs the one before, but no series needs another. So each series gets a thread that runs the plain loop: best for many short series.`,
    };
  }
  return advance(
    step,
    scene,
    isAlone
      ? 'With one series, one thread does all the work and the rest of the GPU is idle.'
      : 'It needs only its own last value, so there is no barrier and no thread waits for another.',
  );
}

export function narrateDispatches(step: Step, scene: RecurrenceScene): Narration {
  if (step.index === 0) {
    return {
      sentence: say`The loop over ${RULE} stays on the CPU, which sends one dispatch for each time step: ${plural(plotOf(scene).block.steps, 'dispatch', 'dispatches')}, each with a thread a series.`,
    };
  }
  return advance(
    step,
    scene,
    'The next dispatch starts only when this one has ended, so every series waits for all the others.',
  );
}

export function narrateMultiplyThenAdd(step: Step, scene: RecurrenceScene): Narration {
  const { block, wrong } = plotOf(scene);
  const isAllAtOnce = scene.options.span === 'all' && block.steps > 1;
  if (step.index === 0) {
    return {
      sentence: isAllAtOnce
        ? say`${RULE} is a multiplication and an addition, and each is parallel. So why not do all the multiplications at once, and then all the additions?`
        : say`Within one time step, ${RULE} can be split: all series multiply, then all add. That is a dispatch per time step, twice over.`,
    };
  }
  const columnOfWrite = ({ array, index }: Version): number =>
    array.name === 'x' ? index : columnOf(index, block);
  const example =
    step.writes.find((version) => columnOfWrite(version) === wrong[0]?.column) ?? step.writes.at(-1)!;
  const column = columnOfWrite(example);
  const { thread } = example.writer!;
  const detail = isAllAtOnce ? undefined : `t = ${block.firstTime + placeOf(column, block).t}`;
  const given = (name: string): number => operand(example, name, scene).value;

  if (step.phase === 'Multiply') {
    const product = (tone: typeof read): Sentence =>
      unbroken(say`${read(given('b'))} × ${tone(given('x'))} = ${write(example.value)}`);
    const before = valueName(column - 1, scene);
    return {
      detail,
      sentence: isAllAtOnce
        ? say`Thread ${thread} needs ${before}, which nobody has computed yet. It reads the empty buffer and gets ${product(fault)}. Only a series' first step finds its x.`
        : say`Thread ${thread} multiplies ${before}, which is final: ${product(read)}. The product waits in a buffer for the next dispatch.`,
    };
  }
  const sum = unbroken(say`${read(given('a'))} + ${read(given('scaled'))} = ${write(example.value)}`);
  const mistake = firstMistake(scene);
  let reason =
    step.index < scene.timeline.lastStep ? say`Only now can the next time step begin.` : ending(scene);
  if (isAllAtOnce) {
    reason = mistake
      ? say`So ${mistake}: two parallel steps cannot carry a value along a chain of ${block.steps} steps, each of which needs the last.`
      : say`It is right only because, for this input, no later step depends on the one before.`;
  }
  return { detail, sentence: say`Thread ${thread} adds: ${sum}. ${reason}` };
}
