import { group } from 'd3-array';
import type { ReactNode } from 'react';
import { headAt, pathOf } from '../route.ts';
import { type Layout, routeOf } from './layout.ts';
import type { Arrow } from './rows.ts';

interface ArrowsProps {
  arrows: Arrow[];
  layout: Layout;
  state: 'future' | 'done' | 'current';
}

export function Arrows({ arrows, layout, state }: ArrowsProps): ReactNode {
  const drawn = arrows.filter(({ from, to }) => from.row.line !== to.row.line || from.column !== to.column);
  return [...group(drawn, ({ kind }) => kind)].map(([kind, alike]) => {
    const routes = alike.map((arrow) => routeOf(layout, arrow));
    const arrivals = routes.map((route) => route.slice(-1));
    const approaches = routes.filter((route) => route.length > 1).map((route) => route.slice(0, -1));
    return (
      <g key={kind} className={`arrows ${kind} ${state}`} data-count={alike.length}>
        {state === 'current' && approaches.length > 0 && (
          <path className="approach" d={approaches.map(pathOf).join('')} />
        )}
        <path d={arrivals.map(pathOf).join('')} />
        {state === 'current' && layout.showsNumbers && (
          <path className="heads" d={arrivals.map(([curve]) => headAt(curve[3], 4.5)).join('')} />
        )}
      </g>
    );
  });
}
