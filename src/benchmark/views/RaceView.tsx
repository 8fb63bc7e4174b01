import { type ReactNode, useEffect, useState } from 'react';
import { machineLabel } from '../machine.ts';
import { HEATS } from '../race.ts';
import type { Run } from '../store.ts';
import { heatVerdict } from '../verdicts.ts';
import { HEAT_MS, HeatCard } from './HeatCard.tsx';
import './race.css';
import { Verdict } from './Verdict.tsx';

/** How many heats have been played, as a fraction. With reduced motion, all are at once. */
function usePlayback(heats: number): [number, () => void] {
  const [played, setPlayed] = useState(0);
  const [replays, setReplays] = useState(0);
  useEffect(() => {
    const start = matchMedia('(prefers-reduced-motion: reduce)').matches ? -Infinity : performance.now();
    let frame = requestAnimationFrame(function advance() {
      const now = Math.min(heats, (performance.now() - start) / HEAT_MS);
      setPlayed(now);
      if (now < heats) frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [heats, replays]);
  return [played, () => setReplays(replays + 1)];
}

export function RaceView({ run }: { run?: Run<'race'> }): ReactNode {
  // Drawing would take time from the runners, so playback waits for the last of them.
  const heats = (run?.end && run.findings) || [];
  const [played, replay] = usePlayback(heats.length);
  const verdicts = heats.map((heat, at) => (played >= at + 1 ? heatVerdict(heat) : undefined));
  return (
    <section className="card race" aria-label="Head to head">
      <Verdict
        heading="A scan, then a sort, from arrays to arrays"
        run={run}
        invitation="Both sides get the same arrays. Their measured times are then played back as a race, slowed to be seen."
        verdict={heats.length > 0 ? verdicts.filter(Boolean).join(' ') || 'They are off.' : undefined}
      />
      {HEATS.map((job, at) => (
        <HeatCard key={job} job={job} heat={heats[at]} share={Math.min(1, Math.max(0, played - at))} />
      ))}
      {run?.machine && heats.length > 0 && (
        <footer>
          <p className="note">
            {machineLabel(run.machine)} · {run.input?.label} · each stage is timed alone
          </p>
          <button className="button small" onClick={replay}>
            Replay
          </button>
        </footer>
      )}
    </section>
  );
}
