import { pairs } from 'd3-array';
import { type ReactNode, useMemo } from 'react';
import { survives } from '../../cpu/compact.ts';
import { typeOf } from '../../data/element.ts';
import type { Figure } from '../../stage/history/figure.ts';
import { comparatorsOf, cutAtRounds, gapLabel } from '../../stage/network/comparators.ts';
import { NetworkView } from '../../stage/network/NetworkView.tsx';
import { shortNumber } from '../../stage/number.ts';
import { fault, plural, say, type Sentence } from '../../stage/sentence.ts';
import type { ViewProps } from '../../stage/view.ts';
import type { Version } from '../../trace/cells.ts';
import type { Step } from '../../trace/timeline.ts';
import type { Trace } from '../../trace/trace.ts';
import type { Data, Outcome } from '../model.ts';
import { holdsItems } from '../network/items.ts';
import {
  type Network,
  networkCounts,
  networkProgram,
  readNetwork,
  tellComparison,
  WIRES,
} from '../network/network.ts';
import { windowValues } from '../programs.ts';
import { testSource } from '../test-source.ts';
import type { Algorithm, Narration } from '../topic.ts';
import { type CompactOptions, compactOutcome, testOf } from './model.ts';
import type { CompactJob, CompactScene } from './program.ts';
import { goalOf, itemValue } from './wording.ts';

const SURVIVORS_FIRST = `alias Key = T;
fn goes_before(a: Key, b: Key) -> bool {
  return keeps(a) && !keeps(b);
}`;

/** One of the Sort topic's networks, told only that a survivor goes before any other value. */
export function networkCompaction({ id, title, source }: Network): Algorithm<CompactOptions, Data> {
  return {
    id,
    title,
    program(job) {
      const keys = windowValues(job);
      const ordering = `${testSource(keys, testOf(job.options))}\n${SURVIVORS_FIRST}`;
      return networkProgram({ name: `${id}.wgsl`, source, keys, ordering });
    },
    cut: cutAtRounds,
    outcome: leadingSurvivors,
    narrate,
    counts: networkCounts,
    figure: survivorFigure,
    holdsValues: holdsItems,
    View: SurvivorNetwork,
  };
}

/** A sort counts nothing, so the CPU cuts its output off at the first value that fails the test. */
function leadingSurvivors(trace: Trace, { data, options, window }: CompactJob): Outcome {
  const { keys, order } = readNetwork(trace, typeOf(data.values));
  const end = keys.findIndex((value) => !survives(value, testOf(options)));
  const kept = end < 0 ? keys.length : end;
  const positions = order.slice(0, kept).map((position) => position + window.start);
  return compactOutcome(keys.slice(0, kept), positions, kept);
}

function survivorFigure(scene: CompactScene): Figure {
  return {
    columnLabel: (column) => String(scene.window.start + column),
    face(item) {
      const value = itemValue(item, scene);
      const stays = survives(value, testOf(scene.options));
      // Bars rise with the input position, so a result in order would be a ramp.
      const magnitude = stays ? item.values[1] + 1 : 0;
      return { lines: [shortNumber(value)], magnitude, tint: stays ? 1 : undefined };
    },
  };
}

function SurvivorNetwork({ scene, ...props }: ViewProps & { scene: CompactScene }): ReactNode {
  const figure = useMemo(() => survivorFigure(scene), [scene]);
  return (
    <NetworkView {...props} wires={WIRES} figure={figure} first={scene.window.start} barsShow="input index" />
  );
}

function narrate(step: Step, scene: CompactScene): Narration {
  if (step.index === 0) {
    return {
      sentence: say`The job is to ${goalOf(scene.options)} and keep the order. A sort can bring the survivors to the front, if its only key is whether a value goes. But then all survivors tie.`,
    };
  }
  const { timeline } = scene;
  const name = (item: Version): string => shortNumber(itemValue(item, scene));
  const comparators = comparatorsOf(timeline, timeline.array(WIRES), step);
  const sentence =
    step.index < timeline.lastStep
      ? say`${tellComparison(comparators, name)} ${tellOrder(step, scene, name)}`
      : tellEnd(step, scene, name);
  return { detail: gapLabel(comparators), sentence };
}

function survivorsAt({ index }: Step, scene: CompactScene): Version[] {
  const items = scene.timeline.array(WIRES).row(index);
  return items.filter((item) => survives(itemValue(item, scene), testOf(scene.options)));
}

function tellOvertaking(survivors: Version[], name: (item: Version) => string): Sentence | undefined {
  const turned = pairs(survivors).find(([a, b]) => a.values[1] > b.values[1]);
  return (
    turned &&
    say`${fault(name(turned[0]))} stands before ${fault(name(turned[1]))}, which came first in the input`
  );
}

function tellOrder(step: Step, scene: CompactScene, name: (item: Version) => string): Sentence {
  const overtaking = tellOvertaking(survivorsAt(step, scene), name);
  return overtaking
    ? say`A swap jumps over all that lies between, so ${overtaking}.`
    : say`Only a survivor behind a value that goes is swapped, and so far the survivors are in order.`;
}

function tellEnd(step: Step, scene: CompactScene, name: (item: Version) => string): Sentence {
  const survivors = survivorsAt(step, scene);
  if (survivors.length === 0) return say`No value is to be kept, so all tie, and the result is empty.`;
  const overtaking = tellOvertaking(survivors, name);
  const front = `The front now holds the ${plural(survivors.length, 'survivor')}`;
  return overtaking
    ? say`${front}, but ${overtaking}. They tie, and a network is not stable: the order is lost.`
    : say`${front}, this time in order. Nothing promised that: survivors tie, and a network is not stable.`;
}
