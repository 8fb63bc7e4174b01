import { group } from 'd3-array';
import { memo, type ReactNode } from 'react';
import { pair, rounded } from '../pixels.ts';
import type { Rung } from './layout.ts';

type Line = Pick<Rung, 'x1' | 'x2' | 'y' | 'swapped'>;

interface RungsProps {
  rungs: Line[];
  radius: number;
  /** Before `done`, nothing tells whether a comparator swaps. */
  time: 'future' | 'comparing' | 'done' | 'past';
}

/** Comparators. One that swapped has a bold line and full ends, and one that did not has hollow ends. */
export const Rungs = memo(function Rungs({ rungs, radius, time }: RungsProps): ReactNode {
  const isDecided = time === 'done' || time === 'past';
  const dot = (x: number, y: number): string =>
    `M${pair(x - radius, y)}a${radius},${radius} 0 1 0 ${2 * radius},0a${radius},${radius} 0 1 0 ${-2 * radius},0`;
  const looks = group(rungs, ({ swapped }) => (!isDecided ? 'undecided' : swapped ? 'swapped' : 'kept'));
  return [...looks].map(([look, alike]) => (
    <g key={look} className={`rungs rungs-${time} ${look}`} data-count={alike.length}>
      <path d={alike.map(({ x1, x2, y }) => `M${pair(x1, y)}H${rounded(x2)}`).join('')} />
      {radius > 0 && (
        <path className="ends" d={alike.map(({ x1, x2, y }) => dot(x1, y) + dot(x2, y)).join('')} />
      )}
    </g>
  ));
});

type LegendProps = Record<'x' | 'y' | 'scale' | 'radius', number> & { note?: string };

export function Legend({ x, y, scale, radius, note }: LegendProps): ReactNode {
  return (
    <g transform={`translate(${x},${y}) scale(${scale})`} fontSize={11}>
      {['swapped', 'already in order'].map((text, i) => (
        <g key={text} transform={`translate(${i * 96},0)`} className="legend">
          <Rungs
            rungs={[{ x1: 4, x2: 26, y: 0, swapped: i === 0 }]}
            radius={Math.min(radius, 3)}
            time="past"
          />
          <text x={35} dy="0.34em">
            {text}
          </text>
        </g>
      ))}
      {note && (
        <text x={236} dy="0.34em">
          {note}
        </text>
      )}
    </g>
  );
}
