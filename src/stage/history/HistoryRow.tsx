import { format } from 'd3-format';
import { memo, type ReactNode } from 'react';
import type { CellState } from '../Cell.tsx';
import { Arrows } from './Arrows.tsx';
import type { Layout } from './layout.ts';
import type { Row, Slot } from './rows.ts';
import { rangeOf, Slots } from './Slots.tsx';

export type RowTime = 'past' | 'current' | 'future';

interface HistoryRowProps {
  row: Row;
  layout: Layout;
  time: RowTime;
  hideFuture?: boolean;
}

/** Few enough letters for the margin: SI prefixes only where they are familiar. */
function brief(value: number): string {
  const size = Math.abs(value);
  if (size >= 1 && size < 1e12) return format('.3~s')(value);
  return format(size === 0 || (size >= 0.01 && size < 1) ? '.2~r' : '.1~e')(value).replace('+', '');
}

/** One row at rest. It is drawn again only when the step passes it. */
export const HistoryRow = memo(function HistoryRow({
  row,
  layout,
  time,
  hideFuture,
}: HistoryRowProps): ReactNode {
  const { left, lineY, labelSize, columns, pitch } = layout;
  const y = lineY[row.line];
  const isWaiting = time === 'future' || (time === 'current' && row.step > 0 && !row.isEcho);
  const slots = row.slots.filter((slot) => slot.isNew || (time !== 'future' && !slot.isUnused));
  const stateOf = ({ isNew }: Slot): CellState => (!isNew ? 'idle' : isWaiting ? 'future' : 'done');
  const [low, high] = rangeOf(row);

  return (
    <g data-row={row.label}>
      <text
        className={`label ${row.step > 0 && !row.isEcho ? time : 'past'}`}
        x={left - 10}
        y={y}
        dy="0.34em"
        fontSize={labelSize}
      >
        {row.label}
      </text>
      {(time === 'past' || (time === 'future' && !hideFuture)) && (
        <Arrows arrows={row.arrows} layout={layout} state={time === 'past' ? 'done' : 'future'} />
      )}
      <Slots slots={slots} layout={layout} stateOf={stateOf} />
      {!layout.showsNumbers && time !== 'future' && (
        <text
          className="caption"
          x={left + columns * pitch + 6}
          y={y}
          dy="0.34em"
          fontSize={labelSize * 0.84}
        >
          {high >= -low ? `≤ ${brief(high)}` : `≥ ${brief(low)}`}
        </text>
      )}
    </g>
  );
});
