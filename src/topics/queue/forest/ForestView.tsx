import { type ReactNode, useMemo } from 'react';
import type { CellState } from '../../../stage/Cell.tsx';
import { momentAt } from '../../../stage/motion.ts';
import { shortNumber } from '../../../stage/number.ts';
import { plural } from '../../../stage/sentence.ts';
import { picking } from '../../../stage/spots/picking.ts';
import type { Spot } from '../../../stage/spots/spot.ts';
import type { ViewProps } from '../../../stage/view.ts';
import '../queue.css';
import { spotsOf, type Token, Tokens } from '../Tokens.tsx';
import { type Drawing, drawingOf } from './drawing.ts';
import { edgesWith, type ForestFrame, framesOf } from './frames.ts';
import { Components, Deeds, Edges, Vertices, Weights } from './GraphMarks.tsx';
import { type ForestScene, patchOf } from './patch.ts';
import type { Point } from './point.ts';
import { KEPT, REJECTED } from './programs.ts';

/** By verdict. */
const SIGNS = ['·', '✓', '✕', '↺'];

const STRIP_TITLES: Record<string, string> = {
  boruvka: 'The edges, one for each thread',
  'kruskal-sorted': 'The edges, as they stand in order[ ]',
  'kruskal-batches': 'The edges: settled, in the batch, in the CPU’s queue',
};

export function ForestView(props: ViewProps & { scene: ForestScene }): ReactNode {
  const { scene, position, width, height, zoomed, selection, marks } = props;
  const drawing = useMemo(() => drawingOf(scene, { width, height, zoomed }), [scene, width, height, zoomed]);
  const moment = momentAt(position);
  const { step, travel, written } = moment;
  const [patch, frames] = [patchOf(scene), framesOf(scene)];
  const [before, frame] = [frames[Math.max(0, step - 1)], frames[step]];
  const shown = written < 0.5 ? before : frame;
  const shared = { patch, drawing };
  const { scale, strip } = drawing;

  const tokens = stripTokens(scene, drawing, step);
  const spotsAt = (name: string, places: Point[]): Spot[] =>
    (scene.timeline.find(name)?.row(step) ?? []).map((version) => ({
      ...places[version.index],
      version,
      face: { lines: [] },
    }));
  const edgePlaces = drawing.curves.map(({ middle }, edge) => drawing.labels[edge] ?? middle);
  const onGraph = [
    spotsAt(scene.algorithm === 'boruvka' ? 'component' : 'parent', drawing.points),
    spotsAt('verdict', edgePlaces),
  ];
  const asked = [...(marks ?? [])].flatMap(([{ array, index }, mark]) =>
    mark === 'blank' && array.name === 'verdict' ? index : [],
  );
  const chosen = onGraph.flat().find(({ version }) => version === selection);

  return (
    <svg
      className="stage queue"
      width={drawing.width}
      height={drawing.height}
      aria-label={`A graph of ${plural(patch.vertices, 'vertex', 'vertices')} in ${plural(shown.components, 'component')}, with ${plural(edgesWith(shown, KEPT).length, 'edge')} kept and ${edgesWith(shown, REJECTED).length} rejected`}
      {...picking([...onGraph, spotsOf(tokens)], 22 * scale, props)}
    >
      <Legend drawing={drawing} frame={shown} namesCodes={asked.length > 0} />
      {written < 1 && (
        <g opacity={1 - written}>
          <Components {...shared} frame={before} />
        </g>
      )}
      <g opacity={written}>
        <Components {...shared} frame={frame} />
      </g>
      <Edges {...shared} frame={shown} />
      <Deeds {...shared} frame={frame} travel={travel} />
      <Weights {...shared} frame={shown} />
      <Vertices {...shared} frame={shown} />
      {asked.map((edge) => {
        const { x, y } = edgePlaces[edge];
        return (
          <text key={edge} className="asked" x={x} y={y - 11 * scale} fontSize={12 * scale}>
            verdict[{edge}] ?
          </text>
        );
      })}
      {chosen && <circle className="chosen" cx={chosen.x} cy={chosen.y} r={drawing.radius + 5} />}

      {tokens.length > 0 && (
        <text x={strip.place(0).x - strip.size.width / 2} y={strip.top + 13 * scale} fontSize={11.5 * scale}>
          {STRIP_TITLES[scene.algorithm]}
        </text>
      )}
      {frame.batch.map((edge) => {
        const { x, y } = strip.place(frame.lineup.indexOf(edge));
        const corner = `${x - strip.pitch / 2},${y + strip.size.height / 2 + 3}`;
        return <path key={edge} className="batch-bar" d={`M${corner}h${strip.pitch}`} />;
      })}
      <Tokens
        before={stripTokens(scene, drawing, Math.max(0, step - 1))}
        after={tokens}
        size={strip.size}
        {...{ moment, selection, marks }}
      />
    </svg>
  );
}

function stripTokens(scene: ForestScene, { strip }: Drawing, step: number): Token[] {
  const { weights, from } = patchOf(scene);
  const frames = framesOf(scene);
  const { lineup, verdicts, decided, lit, tints, pass } = frames[step];
  return lineup.map((edge, position) => {
    const verdict = verdicts[edge];
    const isSwapped = pass === 'sort' && frames[step - 1].lineup[position] !== edge;
    let state: CellState = verdict === REJECTED ? 'idle' : 'done';
    if (lit.includes(edge)) state = 'read';
    if (decided.includes(edge) || isSwapped) state = 'write';
    const { x, y } = strip.place(position);
    const height = strip.heightOf(edge);
    return {
      id: edge,
      x,
      y: y + (strip.size.height - height) / 2,
      height,
      state,
      face: {
        lines: strip.size.fontSize > 0 ? [shortNumber(weights[edge]), SIGNS[verdict]] : [],
        tint: verdict === KEPT ? tints[from[edge]] : undefined,
      },
      version:
        scene.timeline.find('order')?.at(position, step) ?? scene.timeline.array('verdict').at(edge, step),
    };
  });
}

interface LegendProps {
  drawing: Drawing;
  frame: ForestFrame;
  /** Adds the number that stands for each verdict. */
  namesCodes: boolean;
}

function Legend({ drawing: { scale, width }, frame, namesCodes }: LegendProps): ReactNode {
  return (
    <g transform={`translate(0,${11 * scale}) scale(${scale})`} fontSize={11.5}>
      {['open', 'kept', 'rejected'].map((look, i) => (
        <g key={look} transform={`translate(${12 + i * (namesCodes ? 84 : 64)},0)`}>
          <path className={`link ${look}`} strokeWidth={look === 'kept' ? 3.5 : 1.2} d="M0,0h18" />
          <text x={24} dy="0.34em">
            {look}
            {namesCodes && ` = ${i}`}
          </text>
        </g>
      ))}
      <text className="end" x={width / scale - 8} dy="0.34em">
        weight <tspan className="figure">{shortNumber(frame.weight)}</tspan>
      </text>
    </g>
  );
}
