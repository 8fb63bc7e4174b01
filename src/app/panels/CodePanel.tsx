import { type ReactNode, useEffect, useRef } from 'react';
import type { Run } from '../run/run.ts';
import { Listing } from './Listing.tsx';
import { useLitLines } from './useLitLines.ts';

/** The kernel that ran, with the lines of the present step, or of the selected cell, lit. */
export function CodePanel({ run }: { run: Run }): ReactNode {
  const { kernel } = run.scene.timeline.trace;
  const lighting = useLitLines(run);

  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const panel = scroller.current!;
    const lines = [...panel.querySelectorAll<HTMLElement>('.lit')];
    if (lines.length === 0) return;
    const [top, bottom] = [lines[0].offsetTop, lines.at(-1)!.offsetTop + 30];
    if (top < panel.scrollTop || bottom > panel.scrollTop + panel.clientHeight) {
      panel.scrollTo({ top: Math.min(top, (top + bottom - panel.clientHeight) / 2) });
    }
  }, [lighting]);

  return (
    <div className="code" ref={scroller} tabIndex={0} role="region" aria-label="Kernel listing">
      {kernel.prelude && (
        <details>
          <summary>Prelude: sizes, types and helpers</summary>
          <Listing source={kernel.prelude} isNumbered={false} />
        </details>
      )}
      <Listing source={kernel.source} lighting={lighting} />
    </div>
  );
}
