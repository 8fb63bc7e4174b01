import { format } from 'd3-format';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import type { Values } from '../../data/element.ts';
import { drawStrip, envelopeOf } from '../../stage/strip.ts';

interface StripProps {
  name: string;
  values: Values;
  /** The positions in view. */
  from: number;
  to: number;
  width: number;
}

export const STRIP_HEIGHT = 30;

const brief = (value: number): string => format(Math.abs(value) >= 1000 ? '.3~s' : '.3~g')(value);

export function Strip({ name, values, from, to, width }: StripProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pixels = Math.round(width * devicePixelRatio);
  const envelope = useMemo(() => envelopeOf(values, from, to, pixels), [values, from, to, pixels]);
  useEffect(() => drawStrip(canvas.current!, envelope), [envelope]);
  const range = `${brief(envelope.low)} to ${brief(envelope.high)}`;
  return (
    <div className="strip">
      <span>
        {name} <small>{range}</small>
      </span>
      <canvas
        ref={canvas}
        role="img"
        aria-label={`The ${name}, on a scale from ${range}`}
        width={pixels}
        height={STRIP_HEIGHT * devicePixelRatio}
        style={{ width, height: STRIP_HEIGHT }}
      />
    </div>
  );
}
