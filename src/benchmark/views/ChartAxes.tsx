import type { ReactNode } from 'react';
import { AXES, type AxisId, type ChartLayout } from './chart-layout.ts';

export function ChartAxes({
  layout,
  axis,
  unit,
}: {
  layout: ChartLayout;
  axis: AxisId;
  unit: string;
}): ReactNode {
  const { x, y, em, xTicks, yTicks } = layout;
  const [left, right] = x.range();
  const [bottom, top] = y.range();
  return (
    <g className="axes">
      {yTicks.map((value) => (
        <g key={value} transform={`translate(0 ${y(value)})`}>
          <line x1={left} x2={right} />
          <text x={left - 0.6 * em} dy="0.35em" textAnchor="end">
            {AXES[axis].format(value)}
          </text>
        </g>
      ))}
      {xTicks.map((power) => (
        <g key={power} transform={`translate(${x(2 ** power)} ${bottom})`}>
          <line y2={0.4 * em} />
          <text y={1.7 * em} textAnchor="middle">
            2
            <tspan dy={-0.4 * em} fontSize={0.78 * em}>
              {power}
            </tspan>
          </text>
        </g>
      ))}
      <text x={em} y={top - 1.1 * em}>
        {AXES[axis].caption}
      </text>
      <text x={(left + right) / 2} y={bottom + 3.1 * em} textAnchor="middle">
        Number of {unit}
      </text>
    </g>
  );
}
