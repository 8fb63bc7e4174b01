import type { ReactNode } from 'react';
import { useNavigation } from '../place/navigation.ts';
import { useWorkbench } from '../workbench/context.ts';
import { OriginBadge } from '../workbench/OriginBadge.tsx';
import './bare.css';
import { stopPresenting, useDisplay } from './display.ts';
import { isTopic, titleOf } from './routes.ts';

/** The header of an embedded or presented page. */
export function BareHeader(): ReactNode {
  const { bare, showsCode } = useDisplay();
  const { route, lastAddresses } = useNavigation();
  const run = useWorkbench((state) => (isTopic(route) ? state.run : undefined));

  return (
    <header className="header bare">
      <h1>{[titleOf(route), run?.algorithm.title].filter(Boolean).join(' · ')}</h1>
      <div className="header-actions">
        {run && <OriginBadge />}
        {run && !run.versus && (
          <button
            className="button quiet"
            aria-pressed={showsCode}
            onClick={() => useDisplay.setState({ showsCode: !showsCode })}
          >
            Code
          </button>
        )}
        {bare === 'present' ? (
          <button className="button quiet" onClick={stopPresenting}>
            Stop presenting
          </button>
        ) : (
          <a
            className="button quiet"
            target="_blank"
            href={location.pathname + (lastAddresses[route] ?? location.hash)}
          >
            Open in Upsweep
          </a>
        )}
      </div>
    </header>
  );
}
