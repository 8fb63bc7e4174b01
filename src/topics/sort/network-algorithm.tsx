import { type ReactNode, useMemo } from 'react';
import { typeOf } from '../../data/element.ts';
import { comparatorsOf, cutAtRounds, gapLabel } from '../../stage/network/comparators.ts';
import { NetworkView } from '../../stage/network/NetworkView.tsx';
import { say } from '../../stage/sentence.ts';
import type { ViewProps } from '../../stage/view.ts';
import type { Step } from '../../trace/timeline.ts';
import { holdsItems } from '../network/items.ts';
import {
  type Network,
  networkCounts,
  networkProgram,
  readNetwork,
  tellComparison,
  WIRES,
} from '../network/network.ts';
import { constants } from '../prelude.ts';
import { windowValues } from '../programs.ts';
import type { Narration } from '../topic.ts';
import { nameOf, sortFigure } from './faces.ts';
import { isDescending, rankSource, type SortAlgorithm, type SortScene } from './job.ts';
import { sortOutcome } from './task.ts';
import { tellTies } from './ties.ts';

interface NetworkEntry extends Network {
  /** The algorithm in one sentence. */
  idea: string;
  /** What a round achieves, by the name of its phase. */
  reasons?: Record<string, string>;
}

const GOES_BEFORE = 'fn goes_before(a: Key, b: Key) -> bool {\n  return rank_of(a) < rank_of(b);\n}';

/** Any kernel that sorts by comparing and swapping pairs of `items`, with a barrier after each round. */
export function networkAlgorithm(entry: NetworkEntry): SortAlgorithm {
  const { id, title, source } = entry;
  return {
    id,
    title,
    program: (job) =>
      networkProgram({
        name: `${id}.wgsl`,
        source,
        keys: windowValues(job),
        ordering: [constants({ DESCENDING: isDescending(job) }), rankSource(job), GOES_BEFORE].join('\n'),
      }),
    cut: cutAtRounds,
    outcome: (trace, { data }) => sortOutcome(readNetwork(trace, typeOf(data.values))),
    narrate: (step, scene) => narrateNetwork(step, scene, entry),
    counts: networkCounts,
    figure: sortFigure,
    holdsValues: holdsItems,
    View: SortNetwork,
  };
}

function SortNetwork({ scene, ...props }: ViewProps & { scene: SortScene }): ReactNode {
  const figure = useMemo(() => sortFigure(scene), [scene]);
  return <NetworkView {...props} wires={WIRES} figure={figure} first={scene.window.start} barsShow="rank" />;
}

function narrateNetwork(step: Step, scene: SortScene, { idea, reasons }: NetworkEntry): Narration {
  if (step.index === 0) {
    return {
      sentence: say`${idea} Its comparisons are fixed beforehand, whatever the keys, so a whole round of them can run at once.`,
    };
  }
  const { timeline } = scene;
  const wires = timeline.array(WIRES);
  const comparators = comparatorsOf(timeline, wires, step);
  const { face } = sortFigure(scene);
  const comparison = tellComparison(comparators, (item) => nameOf(face(item, step.index)));
  if (comparators.length === 0) return { sentence: comparison };
  if (step.index < timeline.lastStep) {
    const reason = reasons?.[step.phase] ?? 'No two comparators share a wire, so all work at once.';
    return { detail: gapLabel(comparators), sentence: say`${comparison} ${reason}` };
  }
  const ties = tellTies(wires.row(step.index), (item) => face(item, step.index), 'but only by luck');
  return {
    detail: gapLabel(comparators),
    sentence: say`${comparison} That was the last round, so the keys are sorted.${ties && say` ${ties}`}`,
  };
}
