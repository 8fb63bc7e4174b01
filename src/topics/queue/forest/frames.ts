// What each step of a spanning tree's run looks like, read from the cells of its trace.
import { greatest, group, least, range, sum } from 'd3-array';
import type { Step, Timeline } from '../../../trace/timeline.ts';
import { cached } from '../../cached.ts';
import { type ForestScene, type Patch, patchOf } from './patch.ts';
import { type EdgeBatch, KEPT, NONE, OPEN } from './programs.ts';

/** A component's pick of an edge, at the end of it that lies in the component. */
export interface Pick {
  edge: number;
  vertex: number;
}

export interface ForestFrame {
  /** The entry point that ran, `host`, or `input`. */
  pass: string;
  /** Borůvka's round or Kruskal's batch, from 1. */
  round: number;
  verdicts: number[];
  /** The edges whose verdict this step wrote. */
  decided: number[];
  /** The edges that this step singles out. */
  lit: number[];
  picks: Pick[];
  /** The name of each vertex's component. */
  roots: number[];
  /** The colour of each vertex. One that is still alone has none. */
  tints: (number | undefined)[];
  /** The edges in the order of their strip. */
  lineup: number[];
  batch: number[];
  components: number;
  weight: number;
}

export const TINTS = 8;

export const framesOf = cached((scene: ForestScene): ForestFrame[] => {
  const patch = patchOf(scene);
  const frames: ForestFrame[] = [];
  for (const step of scene.timeline.steps) frames.push(frameOf(step, scene.timeline, patch, frames.at(-1)));
  return frames;
});

export function edgesWith(
  { verdicts }: ForestFrame,
  verdict: number,
  among = range(verdicts.length),
): number[] {
  return among.filter((edge) => verdicts[edge] === verdict);
}

function frameOf(step: Step, timeline: Timeline, patch: Patch, before?: ForestFrame): ForestFrame {
  const { record } = step;
  const row = (name: string): number[] | undefined =>
    timeline
      .find(name)
      ?.row(step.index)
      .map(({ value }) => value);
  const pass = record?.kind === 'dispatch' ? record.entry : (record?.kind ?? 'input');
  const edges = range(patch.from.length);
  const verdicts = row('verdict') ?? [];
  const parents = row('parent') ?? range(patch.vertices);
  const rootOf = (vertex: number): number => (parents[vertex] === vertex ? vertex : rootOf(parents[vertex]));
  const roots = row('component') ?? parents.map(rootOf);

  const popped = record?.kind === 'host' ? (record.detail as EdgeBatch) : undefined;
  const batch = popped?.batch ?? before?.batch ?? [];
  const pending = popped && [...batch, ...popped.waiting];
  const lineup = pending
    ? [...before!.lineup.filter((edge) => !pending.includes(edge)), ...pending]
    : (row('order') ?? before?.lineup ?? edges);

  const picksBy = (edgeOf: (root: number) => number): Pick[] =>
    [...new Set(roots)].flatMap((root) => {
      const edge = edgeOf(root) ?? NONE;
      if (edge === NONE) return [];
      return { edge, vertex: roots[patch.from[edge]] === root ? patch.from[edge] : patch.to[edge] };
    });
  const [choices, claims] = [row('choice'), row('claims')];
  let picks: Pick[] = [];
  if (pass === 'choose') picks = picksBy((root) => choices![root]);
  if (pass === 'claim') picks = picksBy((root) => batch[claims![root]]);

  let lit = picks.map(({ edge }) => edge);
  if (pass === 'weigh') lit = lightestEdges(step, timeline).filter((edge) => verdicts[edge] === OPEN);
  if (pass === 'host' || pass === 'claim') lit = batch;

  const kept = edges.filter((edge) => verdicts[edge] === KEPT);
  return {
    pass,
    round: (before?.round ?? 0) + Number(pass === 'weigh' || pass === 'host'),
    verdicts,
    decided: step.writes.filter(({ array }) => array.name === 'verdict').map(({ index }) => index),
    lit: [...new Set(lit)],
    picks,
    roots,
    tints: tintsOf(roots, before?.tints ?? []),
    lineup,
    batch,
    components: new Set(roots).size,
    weight: sum(kept, (edge) => patch.weights[edge]),
  };
}

/** The edges whose offer to a component is the one that stayed there. */
function lightestEdges(step: Step, timeline: Timeline): number[] {
  const lightest = timeline.array('lightest');
  return timeline
    .eventsOf(step)
    .filter(({ atomic, offset }) => atomic && atomic.operand === lightest.at(offset!, step.index).value)
    .map(({ thread }) => thread);
}

/** A merged component keeps the colour of its largest part, and a new one takes the rarest. */
function tintsOf(roots: number[], earlier: ForestFrame['tints']): ForestFrame['tints'] {
  const tints: ForestFrame['tints'] = roots.map(() => undefined);
  const uses = range(TINTS).map(() => 0);
  const components = [...group(roots.keys(), (vertex) => roots[vertex]).values()]
    .filter((members) => members.length > 1)
    .map((members) => {
      const parts = group(
        members.filter((vertex) => earlier[vertex] !== undefined),
        (vertex) => earlier[vertex],
      );
      return { members, tint: greatest(parts, ([, part]) => part.length)?.[0] };
    });
  for (const { tint } of components) if (tint !== undefined) uses[tint]++;
  for (const { members, tint } of components) {
    const taken = tint ?? least(range(TINTS), (each) => uses[each])!;
    if (tint === undefined) uses[taken]++;
    for (const vertex of members) tints[vertex] = taken;
  }
  return tints;
}
