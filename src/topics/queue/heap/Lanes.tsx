import { range } from 'd3-array';
import { memo, type ReactNode } from 'react';
import type { KeysScene } from '../keys.ts';
import { type Doing, lanesOf } from './lanes.ts';
import type { HeapLayout } from './layout.ts';

const WORDS: Record<Doing, string> = {
  works: 'has the heap',
  waits: 'at the barrier',
  spins: 'spins',
  holds: 'holds, stalled',
  'gives up': '✕ gives up',
};

/** One lane for each thread, with time running across. */
export const Lanes = memo(function Lanes({
  scene,
  layout,
  step,
}: {
  scene: KeysScene;
  layout: HeapLayout;
  step: number;
}): ReactNode {
  const { lanesTop, laneHeight, scale, margin, width } = layout;
  const past = lanesOf(scene).slice(1, step + 1);
  const right = width - 92 * scale;
  const pitch = Math.min((right - margin) / scene.timeline.lastStep, 40 * scale);
  const end = margin + pitch * scene.timeline.lastStep;
  const y = (thread: number): number => lanesTop + 22 * scale + (thread + 0.5) * laneHeight;
  const threads = range(scene.options.threads);
  const gap = pitch > 6 ? 1.5 : 0;
  const strokesOf = (doing: Doing): string =>
    past
      .flatMap(({ doings }, at) =>
        threads
          .filter((thread) => doings[thread] === doing)
          .map((thread) => `M${(margin + at * pitch).toFixed(1)},${y(thread)}h${(pitch - gap).toFixed(2)}`),
      )
      .join('');

  return (
    <g className="thread-lanes" fontSize={11 * scale}>
      <text x={margin} y={lanesTop + 14 * scale}>
        What each thread does, step by step →
      </text>
      <path className="track" d={threads.map((thread) => `M${margin},${y(thread)}H${end}`).join('')} />
      {(Object.keys(WORDS) as Doing[]).map((doing) => (
        <path
          key={doing}
          className={doing.replace(' ', '-')}
          strokeWidth={laneHeight * (doing === 'waits' || doing === 'spins' ? 0.28 : 0.72)}
          d={strokesOf(doing)}
        />
      ))}
      {threads.map((thread) => {
        const doing = past.at(-1)?.doings[thread];
        return (
          <g key={thread} transform={`translate(0,${y(thread)})`}>
            <text className="end" x={margin - 6} dy="0.34em">
              thread {thread}
            </text>
            {doing && (
              <text className={doing.replace(' ', '-')} x={end + 6} dy="0.34em">
                {WORDS[doing]}
              </text>
            )}
          </g>
        );
      })}
    </g>
  );
});
