import type { ReactNode } from 'react';
import type { Origin } from '../../trace/program.ts';
import { useWorkbench } from './context.ts';

const WORDING: Record<Origin, string> = {
  gpu: 'Recorded on your GPU',
  software: 'Recorded on a software adapter',
  simulator: 'Simulated on the CPU',
};

/** Says where the trace on screen came from. */
export function OriginBadge(): ReactNode {
  const origin = useWorkbench(({ run }) => run?.scene.timeline.trace.origin);
  return origin && <span className={`origin ${origin}`}>{WORDING[origin]}</span>;
}
