import { groups, range } from 'd3-array';
import { memo, type ReactNode, useMemo } from 'react';
import type { CellState } from '../../../stage/Cell.tsx';
import { momentAt } from '../../../stage/motion.ts';
import { shortNumber } from '../../../stage/number.ts';
import { plural } from '../../../stage/sentence.ts';
import { picking } from '../../../stage/spots/picking.ts';
import { RowLabel } from '../../../stage/spots/Spots.tsx';
import type { ViewProps } from '../../../stage/view.ts';
import type { KeysScene } from '../keys.ts';
import '../queue.css';
import { askedAbout, spotsOf, type Token, Tokens } from '../Tokens.tsx';
import { Lanes } from './Lanes.tsx';
import { type HeapLayout, layOutHeaps, levelOf, type Zone } from './layout.ts';
import { type Heap, heapsAt, type Key } from './state.ts';

const ZONE_NAMES: Record<Zone, string> = {
  chores: 'to do',
  tree: 'as a tree',
  array: 'heap[ ]',
  popped: 'popped',
};

/** Each heap as a tree and as its array, between the keys to come and those popped. */
export function HeapView(props: ViewProps & { scene: KeysScene }): ReactNode {
  const { scene, position, width, height, zoomed, selection, marks } = props;
  const layout = useMemo(() => layOutHeaps(scene, { width, height, zoomed }), [scene, width, height, zoomed]);
  const moment = momentAt(position);
  const { step } = moment;
  const [before, after] = useMemo(
    () =>
      [Math.max(0, step - 1), step].map((at) => {
        const heaps = heapsAt(scene, at);
        return { heaps, tokens: heaps.flatMap((heap, copy) => tokensOf(heap, copy, at, scene, layout)) };
      }),
    [scene, layout, step],
  );
  const asked = askedAbout(marks, () =>
    heapsAt(scene, step + 1)
      .flatMap((heap, copy) => tokensOf(heap, copy, step + 1, scene, layout))
      // The tree still shows what the array held.
      .filter(({ id, version }) => version!.array.name !== 'heap' || String(id).startsWith('array')),
  );
  const shown = moment.written < 0.5 ? before : after;
  const isShared = scene.algorithm !== 'thread-heap';
  const current = after.tokens.find(({ state }) => state === 'write');
  const rows = groups(spotsOf(after.tokens), ({ version }) => version.array).map(([, spots]) => spots);

  return (
    <svg
      className="stage queue"
      width={layout.width}
      height={layout.height}
      aria-label={`${plural(after.heaps.length, 'heap')}, as tree and array. The first holds ${after.heaps[0].slots.map(({ value }) => shortNumber(value)).join(', ') || 'nothing'}.`}
      {...picking(rows, layout.size.height, props)}
    >
      {shown.heaps.map(({ slots }, copy) => (
        <Panel key={copy} layout={layout} copy={copy} size={slots.length} isShared={isShared} />
      ))}
      {isShared && <Lanes scene={scene} layout={layout} step={step} />}
      <Tokens
        before={before.tokens}
        after={after.tokens}
        size={layout.size}
        {...{ moment, selection, marks, asked }}
      />
      {current && <InSight token={current} layout={layout} />}
    </svg>
  );
}

function tokensOf(
  { chores, slots, popped }: Heap,
  copy: number,
  step: number,
  scene: KeysScene,
  layout: HeapLayout,
): Token[] {
  const corner = layout.corner(copy);
  const { reads, writes } = scene.timeline.steps[step];
  const stateOf = ({ version }: Key): CellState =>
    writes.includes(version) ? 'write' : reads.includes(version) ? 'read' : 'done';

  function token(
    zone: Zone,
    index: number,
    key: Key,
    state = stateOf(key),
    text = shortNumber(key.value),
  ): Token {
    const { x, y } = layout.place(zone, index);
    const height = layout.heightOf(key.value);
    return {
      // The array shows the tree's keys once more, and they arrive with them.
      id: zone === 'array' ? `array ${key.id}` : key.id,
      origin: key.id,
      x: corner.x + x,
      y: corner.y + y + (zone === 'tree' ? 0 : (layout.size.height - height) / 2),
      height,
      state,
      face: { lines: layout.size.fontSize > 0 ? [text] : [] },
      version: key.version,
    };
  }

  return [
    ...slots.map((key, slot) => token('tree', slot, key)),
    ...slots.map((key, slot) => token('array', slot, key)),
    ...popped.map((key, at) => token('popped', at, key)),
    ...chores.map((chore, at) =>
      chore.progress === 'done'
        ? { ...token('chores', at, chore, 'idle', chore.text), id: `done ${chore.id}`, origin: undefined }
        : token('chores', at, chore, chore.progress === 'failed' ? 'fault' : 'done', chore.text),
    ),
  ];
}

/** The page keeps this much room around what is current. */
const SIGHT_MARGIN = 44;

/** Asks the page to show the column of a token, from the top of its panel to the foot. */
function InSight({ token: { x, y }, layout }: { token: Token; layout: HeapLayout }): ReactNode {
  const { height } = layout.panelSize;
  const top = Math.floor(y / height) * height + SIGHT_MARGIN;
  return (
    <rect data-current x={x} y={top} width={1} height={Math.max(1, height - 2 * SIGHT_MARGIN)} fill="none" />
  );
}

interface PanelProps {
  layout: HeapLayout;
  copy: number;
  /** How many places are taken. */
  size: number;
  isShared: boolean;
}

/** The labels, the branches and the free places of one heap. */
const Panel = memo(function Panel({ layout, copy, size, isShared }: PanelProps): ReactNode {
  const { place, capacity, scale, left, panelSize } = layout;
  const { width, height, fontSize } = layout.size;
  const corner = layout.corner(copy);
  const branches = (slots: number[]): string =>
    slots
      .map((slot) => {
        const [child, parent] = [place('tree', slot), place('tree', (slot - 1) >> 1)];
        return `M${parent.x},${parent.y}L${child.x},${child.y}`;
      })
      .join('');
  const firstLeaf = 2 ** levelOf(capacity - 1) - 1;
  const hasRoomBeside =
    firstLeaf === 0 || place('tree', firstLeaf + 1).x - place('tree', firstLeaf).x > width + 32 * scale;
  const numbered = fontSize > 0 ? range(capacity) : [];

  return (
    <g transform={`translate(${corner.x},${corner.y})`}>
      {!isShared && (
        <>
          <rect
            className="panel"
            x={1}
            y={2}
            width={panelSize.width - 6}
            height={panelSize.height - 6}
            rx={10}
          />
          <text className="panel-title" x={10} y={21 * scale} fontSize={12.5 * scale}>
            Thread {copy}
          </text>
          <text className="end" x={panelSize.width - 16} y={21 * scale} fontSize={11.5 * scale}>
            {size} of {plural(capacity, 'place')} taken
          </text>
        </>
      )}
      {layout.zones.map((zone) => (
        <RowLabel key={zone} columns={{ left: left + 6, scale: scale * 0.92 }} y={place(zone, 0).y}>
          {ZONE_NAMES[zone]}
        </RowLabel>
      ))}
      <path className="branch free" d={branches(range(Math.max(1, size), capacity))} />
      <path className="branch" strokeWidth={fontSize > 0 ? 1.6 : 0.7} d={branches(range(1, size))} />
      {numbered.map((slot) => {
        const spots = [place('tree', slot), place('array', slot)];
        return (
          <g key={slot} fontSize={9.5 * scale}>
            {spots.map(({ x, y }, at) => (
              <rect
                key={at}
                className="free-place"
                x={x - width / 2}
                y={y - height / 2}
                {...{ width, height }}
                rx={6}
              />
            ))}
            <text className="index" x={spots[1].x} y={spots[1].y - height / 2 - 4}>
              {slot}
            </text>
            {hasRoomBeside && (
              <text
                className="index"
                x={spots[0].x + (width / 2 + 8) * (slot % 2 ? -1 : 1)}
                y={spots[0].y - height / 2 + 5}
              >
                {slot}
              </text>
            )}
          </g>
        );
      })}
    </g>
  );
});
