import { groups } from 'd3-array';
import type { ReactNode } from 'react';
import { count } from '../../data/element.ts';
import { formatRatio, formatTime } from '../format.ts';
import { type JobId, JOBS } from '../jobs.ts';
import { type Heat, type Leg, type Runner, totalMs } from '../race.ts';

/** How long the slower side takes on the screen. */
export const HEAT_MS = 2500;

/** Passes of one name share a shade. */
function classOf(leg: Leg, legs: Leg[]): string {
  const passNames = [...new Set(legs.filter(({ kind }) => kind === 'pass').map(({ name }) => name))];
  return `leg leg-${leg.kind}${leg.kind === 'pass' ? ` shade-${passNames.indexOf(leg.name) % 3}` : ''}`;
}

const shortName = (name: string): string => name.replace(/^.*: /, '');

interface TrackProps {
  legs: Leg[];
  /** The time that the whole width stands for. */
  spanMs: number;
  nowMs: number;
}

function Track({ legs, spanMs, nowMs }: TrackProps): ReactNode {
  return (
    <div className="track" aria-hidden="true">
      <div style={{ clipPath: `inset(0 ${100 * (1 - nowMs / spanMs)}% 0 0)` }}>
        {legs.map((leg, at) => (
          <div
            key={at}
            className={classOf(leg, legs)}
            style={{ width: `${(100 * leg.ms) / spanMs}%` }}
            title={`${leg.name}: ${formatTime(leg.ms)}`}
          >
            <span>{shortName(leg.name)}</span>
          </div>
        ))}
      </div>
    </div>
  );
}

function Lane({
  runner: { side, legs },
  spanMs,
  nowMs,
}: { runner: Runner } & Omit<TrackProps, 'legs'>): ReactNode {
  const ms = legs && totalMs(legs);
  return (
    <div className="lane">
      <b>{side.toUpperCase()}</b>
      <Track legs={legs ?? []} spanMs={spanMs} nowMs={nowMs} />
      {ms === undefined ? (
        <b className="tone-fault">✕ wrong</b>
      ) : nowMs >= ms ? (
        <b>{formatTime(ms)}</b>
      ) : (
        <span>{nowMs > 0 && formatTime(nowMs)}</span>
      )}
    </div>
  );
}

/** The passes on a scale of their own, since on a real GPU they are a sliver of its bar. */
function Passes({ legs, spanMs, nowMs }: TrackProps): ReactNode {
  const passes = legs.filter(({ kind }) => kind === 'pass');
  const ms = totalMs(passes);
  return (
    <>
      <div className="lane magnified">
        <span>passes</span>
        <Track legs={passes} spanMs={ms} nowMs={Math.min(ms, Math.max(0, nowMs - legs[0].ms))} />
        <span>zoom {formatRatio(spanMs / ms)}</span>
      </div>
      <ul className="legs">
        {groups(legs, ({ name }) => name).map(([name, same]) => (
          <li key={name}>
            <i className={classOf(same[0], legs)} />
            {shortName(name)}
            {same.length > 1 && ` (${same.length} passes)`} <b>{formatTime(totalMs(same))}</b>
          </li>
        ))}
      </ul>
    </>
  );
}

/** @param share How much of the playback has passed, from 0 to 1. */
export function HeatCard({ job, heat, share }: { job: JobId; heat?: Heat; share: number }): ReactNode {
  const { title, unit } = JOBS[job];
  const spanMs = Math.max(0, ...(heat?.runners ?? []).map(({ legs = [] }) => totalMs(legs)));
  const scale = { spanMs: spanMs || 1, nowMs: share * spanMs };
  const gpuLegs = heat?.runners.find(({ side }) => side === 'gpu')?.legs;
  return (
    <section className="heat" aria-label={title}>
      <h3>
        {title}
        {heat && (
          <span>
            {count(heat.size)} {unit}
            {spanMs > 0 && `, played ${formatRatio(HEAT_MS / spanMs)} slower`}
          </span>
        )}
      </h3>
      {heat?.runners.toReversed().map((runner) => <Lane key={runner.side} runner={runner} {...scale} />) ??
        ['CPU', 'GPU'].map((side) => (
          <div key={side} className="lane">
            <b>{side}</b>
            <div className="track" />
          </div>
        ))}
      {gpuLegs && <Passes legs={gpuLegs} {...scale} />}
    </section>
  );
}
