import { memo, type ReactNode } from 'react';

import { shortNumber } from '../../../stage/number.ts';
import { tintClass } from '../../../stage/spots/Spots.tsx';
import type { Drawing } from './drawing.ts';
import { edgesWith, type ForestFrame } from './frames.ts';
import { labelSize } from './labels.ts';
import type { Patch } from './patch.ts';
import { KEPT, REJECTED } from './programs.ts';

export interface MarksProps {
  patch: Patch;
  drawing: Drawing;
  frame: ForestFrame;
}

const lineWidth = ({ radius }: Drawing): number => Math.max(2, radius * 0.3);

/** Each component is a band of colour around its edges. */
export const Components = memo(function Components({ patch, drawing, frame }: MarksProps): ReactNode {
  const { roots, tints } = frame;
  const inner = edgesWith(frame, KEPT).filter((edge) => roots[patch.from[edge]] === roots[patch.to[edge]]);
  return [...new Set(tints)].map((tint) => (
    <path
      key={tint ?? 'none'}
      className={`component ${tintClass(tint)}`}
      strokeWidth={drawing.radius * 2.9}
      d={inner
        .filter((edge) => tints[patch.from[edge]] === tint)
        .map((edge) => drawing.curves[edge].path)
        .join('')}
    />
  ));
});

export const Edges = memo(function Edges({ drawing, frame }: MarksProps): ReactNode {
  return frame.verdicts.map((verdict, edge) => (
    <path
      key={edge}
      className={`link ${lookOf(verdict)}`}
      strokeWidth={verdict === KEPT ? lineWidth(drawing) : drawing.scale * 1.2}
      d={drawing.curves[edge].path}
    />
  ));
});

function lookOf(verdict: number): string {
  return verdict === KEPT ? 'kept' : verdict === REJECTED ? 'rejected' : 'open';
}

/** What this step does to the edges. A kept edge grows along its way. */
export function Deeds({ drawing, frame, travel }: MarksProps & { travel: number }): ReactNode {
  const { curves, points, radius, halfWidths } = drawing;
  const width = lineWidth(drawing);
  const lit = frame.lit.filter((edge) => frame.verdicts[edge] !== REJECTED);
  const head = Math.max(4, radius * 0.5);
  return (
    <g data-current={frame.decided.length === 1 ? '' : undefined}>
      {lit.map((edge) => (
        <path
          key={edge}
          className="link deed read"
          strokeWidth={width * 0.7}
          d={curves[edge].path}
          opacity={travel}
        />
      ))}
      {edgesWith(frame, REJECTED, frame.decided).map((edge) => (
        <path
          key={edge}
          className="link deed write rejected"
          strokeWidth={width * 0.55}
          d={curves[edge].path}
          opacity={travel}
        />
      ))}
      {edgesWith(frame, KEPT, frame.decided).map((edge) => (
        <path
          key={edge}
          className="link deed write"
          strokeWidth={width * 1.25}
          d={curves[edge].path}
          pathLength={1}
          strokeDasharray={`${travel} 1`}
        />
      ))}
      {frame.picks.map(({ edge, vertex }) => {
        const { x, y } = points[vertex];
        const angle = Math.atan2(curves[edge].control.y - y, curves[edge].control.x - x);
        const rim = radius + (halfWidths[vertex] - radius) * Math.abs(Math.cos(angle));
        return (
          <path
            key={vertex}
            className="pick"
            transform={`translate(${x},${y}) rotate(${(angle * 180) / Math.PI}) translate(${(rim + 2) * travel},0)`}
            d={`M0,${-head}L${head * 1.6},0L0,${head}z`}
            opacity={travel}
          />
        );
      })}
    </g>
  );
}

export const Weights = memo(function Weights({ patch, drawing, frame }: MarksProps): ReactNode {
  const { weightSize: size, labels } = drawing;
  return frame.verdicts.map((verdict, edge) => {
    const label = labels[edge];
    if (!label) return null;
    const text = shortNumber(patch.weights[edge]);
    const { width, height } = labelSize(text, size);
    const isSettled = frame.decided.includes(edge) && (verdict === KEPT || verdict === REJECTED);
    const tone = isSettled ? 'deed write' : frame.lit.includes(edge) ? 'deed read' : '';
    const { x, y } = label;
    return (
      <g
        key={edge}
        className={`weight ${lookOf(verdict)} ${tone}`}
        transform={`translate(${x},${y})`}
        fontSize={size}
      >
        <rect x={-width / 2} y={-height / 2} width={width} height={height} rx={4} />
        <text dy="0.36em">{text}</text>
      </g>
    );
  });
});

export const Vertices = memo(function Vertices({ patch, drawing, frame }: MarksProps): ReactNode {
  const { points, radius, halfWidths, nameSize } = drawing;
  return points.map(({ x, y }, vertex) => (
    <g key={vertex} className={`vertex ${tintClass(frame.tints[vertex])}`} transform={`translate(${x},${y})`}>
      <title>{patch.names[vertex]}</title>
      <rect
        x={-halfWidths[vertex]}
        y={-radius}
        width={2 * halfWidths[vertex]}
        height={2 * radius}
        rx={radius}
      />
      {nameSize && (
        <text dy="0.36em" fontSize={nameSize}>
          {patch.names[vertex]}
        </text>
      )}
    </g>
  ));
});
