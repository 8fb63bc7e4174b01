import { brushX, type D3BrushEvent } from 'd3-brush';
import type { ScaleLinear } from 'd3-scale';
import { select } from 'd3-selection';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Window } from '../../topics/topic.ts';

interface WindowBrushProps {
  x: ScaleLinear<number, number>;
  height: number;
  window: Window;
  onBrush(window: Window): void;
}

const NARROWEST = 6;

/** Dragging picks a window or moves it, and a click puts it there. */
export function WindowBrush({ x, height, window, onBrush }: WindowBrushProps): ReactNode {
  const group = useRef<SVGGElement>(null);
  useEffect(() => {
    const left = x(window.start);
    const drawnWidth = Math.max(NARROWEST, x(window.start + window.length) - left);
    let pressedAt = 0;
    const positionAt = (pixel: number): number => Math.max(0, Math.round(x.invert(pixel)));

    const brush = brushX()
      .extent([
        [0, 0],
        [x.range()[1], height],
      ])
      .handleSize(3)
      .on('start', ({ selection }: D3BrushEvent<unknown>) => (pressedAt = selection?.[0] as number))
      .on('end', ({ selection, sourceEvent, mode }: D3BrushEvent<unknown>) => {
        if (!sourceEvent) return;
        const [from, to] = (selection as [number, number] | null) ?? [pressedAt, pressedAt];
        const keepsLength = !selection || mode === 'drag';
        const length = keepsLength ? window.length : Math.max(1, positionAt(to) - positionAt(from));
        onBrush({ start: positionAt(from), length });
      });
    select(group.current!)
      .call(brush)
      .call(brush.move, [left, left + drawnWidth]);
  }, [x, height, window, onBrush]);
  return <g ref={group} className="window-brush" />;
}
