import { fault, read, say, type Sentence, unbroken, write } from '../../stage/sentence.ts';
import type { Version } from '../../trace/cells.ts';
import type { Step } from '../../trace/timeline.ts';
import { gapOf } from '../gap.ts';
import type { Narration } from '../topic.ts';
import { type RecurrenceScene, seriesName, valueName } from './block.ts';
import { plotOf } from './plot.ts';
import { closeness, firstMistake } from './wording.ts';

export function narrateClosedForm(step: Step, scene: RecurrenceScene): Narration {
  if (step.index === 0) {
    return {
      sentence: say`Let P(t) be the product of b up to t. Expanding the terms gives ${unbroken(say`x(t) = P(t)·(x0 + Σ a/P)`)}: a product scan, a division and a prefix sum.`,
    };
  }
  const detail = step.phase.endsWith('scan') ? `gap ${gapOf(step, scene)}` : undefined;
  return { detail, sentence: tell(step, scene) };
}

function tell(step: Step, scene: RecurrenceScene): Sentence {
  const { timeline } = scene;
  const { block } = plotOf(scene);
  const isLost = ({ value }: Version): boolean =>
    !Number.isFinite(value) || (value === 0 && step.phase === 'Product scan');
  const lost = step.writes.find(isLost);
  const example = lost ?? step.writes.at(-1)!;
  const operands = timeline.operandsOf(example);
  const [first, second, third] = operands.map(({ value }) => read(value));
  const result = (lost ? fault : write)(example.value);
  const time = block.firstTime + (example.index % block.steps) + 1;
  const series = block.firstSeries + Math.floor(example.index / block.steps);
  const t = block.series > 1 ? `${time} of ${seriesName(series, scene)}` : String(time);

  switch (step.phase) {
    case 'Load':
      return say`Each series gets a workgroup, and each time step a thread, which copies its b into workgroup memory.`;
    case 'Product scan':
      return say`The thread for t = ${t} multiplies two stretches of b: ${unbroken(say`${first} × ${second} = ${result}`)}. ${
        lost ? lossOfProduct(example, operands) : 'The stretches double until each cell holds its P(t).'
      }`;
    case 'Divide':
      return say`Each a is divided by its P, to undo the factors before it. At t = ${t} that is ${unbroken(say`${first} / ${second} = ${result}`)}${
        lost ? ', no finite number: WGSL does not even say which value a GPU gives here.' : '.'
      }`;
    case 'Sum scan':
      return say`A plain prefix sum adds up the quotients. The thread for t = ${t} gets ${unbroken(say`${first} + ${second} = ${result}`)}${
        lost ? ', and so the damage spreads to every later step.' : '.'
      }`;
    default: {
      const mistake = firstMistake(scene);
      return mistake
        ? say`Multiplying by P cannot undo the division: ${mistake}. ${block.b.includes(0) ? 'One b of 0 spoils every step from there on.' : 'The formula needs every P, and every a/P, to be well within the range of f32.'}`
        : say`P multiplies back in: ${valueName(example.index, scene)} is ${unbroken(say`${first} × (${second} + ${third}) = ${result}`)}. ${closeness(scene)} But one b of 0 would break it.`;
    }
  }
}

function lossOfProduct({ value }: Version, factors: Version[]): string {
  if (value !== 0) return 'The product has overflowed f32.';
  return factors.some((factor) => factor.value === 0)
    ? 'From here on every P is 0, and the formula is about to divide by it.'
    : 'The product is too small for f32, and the formula is about to divide by it.';
}
