import type { ReactNode } from 'react';
import type { Run } from '../store.ts';

interface VerdictProps {
  heading: string;
  run?: Run;
  /** What the experiment will do, for before the first run. */
  invitation: string;
  verdict?: string;
}

const ENDINGS = { done: '', cancelled: 'Cancelled.', failed: 'Stopped early.' };

/** The page's one status. It stays the same during a run, so that a screen reader is not flooded. */
export function Verdict({ heading, run, invitation, verdict }: VerdictProps): ReactNode {
  const ended = run?.end && `${ENDINGS[run.end]} ${verdict ?? 'There is too little for a verdict.'}`.trim();
  return (
    <div className="verdict">
      <h2 className="eyebrow">{heading}</h2>
      <p role="status">
        {ended ?? (run ? 'Measuring. Other work on this machine slows both sides.' : invitation)}
      </p>
    </div>
  );
}
