import { max, sum } from 'd3-array';
import type { CellArray } from '../../trace/cells.ts';
import type { Timeline } from '../../trace/timeline.ts';
import { plainFace } from '../Cell.tsx';
import type { Figure } from '../history/figure.ts';
import type { Room } from '../history/layout.ts';
import type { Point } from '../route.ts';
import { clamp, columnCentre, type Columns, fitColumns, type Spot, type SpotSize } from '../spots/spot.ts';
import { type Comparator, comparatorsOf, gapLabel } from './comparators.ts';

/** A comparator's line across the wires. */
export interface Rung extends Comparator {
  x1: number;
  x2: number;
  y: number;
}

/** One step: its comparators, and the values that leave them. Round 0 is the input. */
export interface Round {
  step: number;
  label: string;
  top: number;
  bottom: number;
  rungs: Rung[];
  spots: Spot[];
}

export interface Network {
  width: number;
  height: number;
  columns: Columns;
  size: SpotSize;
  dotRadius: number;
  rounds: Round[];
}

/** Comparators that would overlap go to lanes one below the other. */
function lanesOf(comparators: Comparator[]): Comparator[][] {
  const lanes: Comparator[][] = [];
  for (const comparator of comparators.toSorted((a, b) => a.left.index - b.left.index)) {
    const free = lanes.find((lane) => lane[lane.length - 1].right.index < comparator.left.index);
    if (free) free.push(comparator);
    else lanes.push([comparator]);
  }
  return lanes;
}

/** With numbers, the values stand after every round. Bars need height, so all rounds share a last row. */
export function layOutNetwork(timeline: Timeline, wires: CellArray, figure: Figure, room: Room): Network {
  const { face = plainFace } = figure;
  const columns = fitColumns(
    wires.row(0).map((version) => face(version, 0)),
    room,
  );
  const { scale, barRange } = columns;
  const lanes = timeline.steps.map((step) => lanesOf(comparatorsOf(timeline, wires, step)));
  const weights = lanes.map(({ length }, step) =>
    step === 0 ? 0 : barRange ? Math.sqrt(length) + 0.6 : length + 1,
  );

  const header = 18 * scale;
  const legend = 16 * scale;
  const rows = barRange ? 2 : lanes.length;
  const free = room.height - header - legend - 4;
  const height = barRange ? clamp(free * 0.12, 24, 90) : clamp((free * 0.42) / rows, 15, 34 * scale);
  const unit = clamp((free - rows * height) / sum(weights), barRange ? 1 : 4.2, 24 * scale);
  const lastY = header + (rows - 0.5) * height + sum(weights) * unit;

  let y = header;
  const rounds = timeline.steps.map(({ index: step, phase }): Round => {
    const top = y;
    const bottom = top + weights[step] * unit;
    const ownsRow = !barRange || step === 0;
    y = bottom + (ownsRow ? height : 0);
    const rungs: Rung[] = [];
    lanes[step].forEach((lane, i) => {
      const y = top + ((i + 1) / (lanes[step].length + 1)) * (bottom - top);
      for (const { thread, left, right, swapped } of lane) {
        const x1 = columnCentre(columns, left.index);
        rungs.push({ thread, left, right, swapped, x1, x2: columnCentre(columns, right.index), y });
      }
    });
    let spots: Spot[] | undefined;
    return {
      step,
      label: gapLabel(rungs) ?? phase.toLowerCase(),
      top,
      bottom,
      rungs,
      // Among bars, only the round under way shows its values.
      get spots() {
        return (spots ??= wires.row(step).map((version) => ({
          version,
          face: face(version, step),
          x: columnCentre(columns, version.index),
          y: ownsRow ? bottom + height / 2 : lastY,
        })));
      },
    };
  });

  const crowding = (max(lanes, ({ length }) => length) ?? 0) > 1 ? 0.42 : 1;
  return {
    width: Math.max(room.width, Math.floor(columns.right + 4)),
    height: Math.floor(lastY + height / 2 + legend + 4),
    columns,
    size: { ...columns, height, fontSize: Math.min(columns.fontSize, height * 0.68) },
    dotRadius: barRange ? 0 : Math.min(unit * crowding, 4.5 * scale),
    rounds,
  };
}

/** The way of the value that ends a round in `spot`: down its wire, across if it was swapped, and on down. */
export function wayInto(spot: Spot, round: Round, before: Round): Point[] {
  const { index } = spot.version;
  const rung = round.rungs.find(({ left, right }) => left.index === index || right.index === index);
  const from = before.spots[rung?.swapped ? rung.left.index + rung.right.index - index : index];
  const y = rung?.y ?? round.top;
  return [
    [from.x, from.y],
    [from.x, y],
    [spot.x, y],
    [spot.x, spot.y],
  ];
}
