import type { ReactNode } from 'react';
import { Cell, type CellState, MONO_WIDTH } from '../../../stage/Cell.tsx';
import { pair } from '../../../stage/pixels.ts';
import { tintClass } from '../../../stage/spots/Spots.tsx';
import { outlinePath } from './drawings.ts';
import type { Card } from './layout.ts';

/** A record's key, over its outline or over the index that stands in for it. Each record has its own tint. */
export function RecordCard({ card, state }: { card: Card; state: CellState }): ReactNode {
  const { x, y, width, height, fontSize, face, record, times, drawing } = card;
  const frame = <Cell {...{ x, y, width, height, fontSize, state }} face={{ lines: [] }} />;
  if (state === 'future' || state === 'blank') return frame;

  const fitting = Math.floor((width - 4) / (fontSize * MONO_WIDTH));
  const keyLine = 1.25 * fontSize;
  const size = Math.min(width, height - keyLine) - 4;
  const points = drawing && 'points' in drawing ? drawing.points : undefined;
  const places = points?.map(([across, down]) => pair(across * size, down * size));
  const text = drawing && 'text' in drawing ? drawing.text : `#${record}`;
  return (
    <g className={`record ${tintClass(record)}`} data-record={record}>
      {frame}
      <g transform={`translate(${x},${y + keyLine / 2 - 1})`} fontSize={fontSize}>
        <text className="key" y={-height / 2 + keyLine / 2}>
          {face.lines[0]}
          {face.tag && <tspan className="tag">{face.tag}</tspan>}
          {times && <tspan className="times"> ×{times}</tspan>}
        </text>
        {places ? (
          <>
            <path className="outline" d={outlinePath(places)} />
            <path
              className="points"
              strokeWidth={Math.min(3.2, size / 16)}
              d={places.map((place) => `M${place}h0`).join('')}
            />
          </>
        ) : (
          <text className="held" dy="0.36em">
            {text.length > fitting ? `${text.slice(0, fitting - 1)}…` : text}
          </text>
        )}
      </g>
    </g>
  );
}
