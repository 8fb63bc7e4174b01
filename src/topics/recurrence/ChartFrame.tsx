import { groups } from 'd3-array';
import { line } from 'd3-shape';
import { memo, type ReactNode } from 'react';
import { type RecurrenceScene, seriesName } from './block.ts';
import { axisText, type ChartBox, type ChartScales, MOST_NAMED, spread } from './chart-scales.ts';
import { plotOf, type PlotPoint } from './plot.ts';

interface ChartFrameProps {
  scene: RecurrenceScene;
  box: ChartBox;
  scales: ChartScales;
}

export function shortName(name: string): string {
  return name.length > 9 ? name.replace(/^series /, 'no. ').slice(0, 9) : name;
}

/** What never changes: axes, legend, the f64 answer and the series' names. */
export const ChartFrame = memo(function ChartFrame({ scene, box, scales }: ChartFrameProps): ReactNode {
  const { points, block } = plotOf(scene);
  const { x, y, yTicks, errorFoot, errorTop, errorRange } = scales;
  const { scale } = box;
  const [left, right] = x.range();
  const edge = left - 12 * scale;
  const series = groups(points, (point) => point.series).map(([, alike]) => alike);
  const path = line<PlotPoint>(
    ({ t }) => x(t),
    ({ exact }) => y(exact),
  ).defined(({ exact }) => !Number.isNaN(exact));
  const named = block.series > 1 && block.series <= MOST_NAMED ? series : [];
  const nameYs = spread(
    named.map((alike) => y(alike.at(-1)!.exact || 0)),
    12 * scale,
    errorFoot,
  );
  const timeWidth = (String(block.firstTime + block.steps).length * 8 + 24) * scale;
  const times = x.ticks(Math.min(block.steps, (right - left) / timeWidth, 10)).filter(Number.isInteger);

  return (
    <>
      <text className="chart-title end" x={edge} y={14 * scale}>
        x(t)
      </text>
      <g transform={`translate(${left},${10 * scale}) scale(${scale})`} fontSize={11}>
        <g className="tint-0">
          <path className="series" d="M0,0h18" />
          <circle className="point" cx={9} r={3} />
        </g>
        <text x={24} dy="0.34em">
          this run
        </text>
        <path className="reference" d="M78,0h18" />
        <text x={102} dy="0.34em">
          serial loop in f64
        </text>
      </g>
      {yTicks.map((tick) => (
        <g key={tick} transform={`translate(0,${y(tick)})`}>
          <path className="grid" d={`M${edge + 4},0H${right}`} />
          <text className="end" x={edge} dy="0.34em">
            {axisText(tick)}
          </text>
        </g>
      ))}
      <path className="reference" d={series.map(path).join('')} />
      {named.map((_, i) => (
        <text key={i} className={`series-name tint-${i}`} x={right + 10 * scale} y={nameYs[i]} dy="0.34em">
          {shortName(seriesName(block.firstSeries + i, scene))}
        </text>
      ))}

      <path className="axis" d={`M${edge + 4},${errorFoot}H${right}`} />
      <text className="chart-title end" x={edge} y={errorTop(NaN) - 7 * scale}>
        error
      </text>
      {(errorRange ?? [0]).map((error, i) => (
        <text key={error} className="end" x={edge} y={errorTop(error)} dy={i === 0 ? '0.1em' : '0.55em'}>
          {error === 0 ? 0 : `1e${Math.round(Math.log10(error))}`}
        </text>
      ))}
      {times.map((t) => (
        <text key={t} className="middle" x={x(t)} y={errorFoot + 14 * scale}>
          {t === 0 && 't = '}
          {block.firstTime + t}
        </text>
      ))}
    </>
  );
});
