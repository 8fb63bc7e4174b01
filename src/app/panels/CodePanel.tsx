import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import type { Tone } from '../../stage/sentence.ts';
import type { Run } from '../run/run.ts';
import { useWorkbench } from '../workbench/context.ts';
import { useStep } from '../workbench/useStep.ts';
import { Listing } from './Listing.tsx';

/** The kernel that ran, with the lines of the present step, or of the selected cell, lit. */
export function CodePanel({ run }: { run: Run }): ReactNode {
  const { kernel } = run.scene.timeline.trace;
  const step = useStep(run);
  const selection = useWorkbench((state) => state.selection);
  const lit = useMemo(() => {
    const writers = (selection ? [selection] : step.writes).flatMap(({ writer }) => writer ?? []);
    return new Map<number, Tone>([
      ...(selection ? [] : step.lines).map((line) => [line, 'read'] as const),
      ...writers.map(({ line }) => [line, 'write'] as const),
    ]);
  }, [step, selection]);

  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const panel = scroller.current!;
    const lines = [...panel.querySelectorAll<HTMLElement>('.lit')];
    if (lines.length === 0) return;
    const [top, bottom] = [lines[0].offsetTop, lines.at(-1)!.offsetTop + 30];
    if (top < panel.scrollTop || bottom > panel.scrollTop + panel.clientHeight) {
      panel.scrollTo({ top: Math.min(top, (top + bottom - panel.clientHeight) / 2) });
    }
  }, [lit]);

  return (
    <div className="code" ref={scroller} tabIndex={0} role="region" aria-label="Kernel listing">
      {kernel.prelude && (
        <details>
          <summary>Prelude: sizes, types and helpers</summary>
          <Listing source={kernel.prelude} isNumbered={false} />
        </details>
      )}
      <Listing source={kernel.source} lit={lit} />
    </div>
  );
}
