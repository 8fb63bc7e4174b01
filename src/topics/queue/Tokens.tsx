import type { ReactNode } from 'react';
import { Cell, type CellState, type Face } from '../../stage/Cell.tsx';
import type { Moment } from '../../stage/motion.ts';
import type { Spot, SpotSize } from '../../stage/spots/spot.ts';
import type { ViewProps } from '../../stage/view.ts';
import type { Version } from '../../trace/cells.ts';

/** An item with its place in one step's picture. It glides to wherever its id stands in the next. */
export interface Token {
  id: string | number;
  x: number;
  y: number;
  face: Face;
  state: CellState;
  /** The cell that holds it, unless it is on the CPU. */
  version?: Version;
  /** The token that it sets out from, if its own id was not in the picture. */
  origin?: Token['id'];
  height?: number;
}

interface TokensProps extends Pick<ViewProps, 'selection' | 'marks'> {
  before: Token[];
  after: Token[];
  /** The places of cells that the viewer is to predict. */
  asked?: Token[];
  moment: Moment;
  size: SpotSize;
}

export function Tokens({
  before,
  after,
  asked = [],
  moment,
  size,
  selection,
  marks,
}: TokensProps): ReactNode {
  const { travel, written } = moment;
  const earlier = new Map(before.map((token) => [token.id, token]));
  const staying = new Set(after.map(({ id }) => id));
  const leaving = travel < 1 ? before.filter(({ id }) => !staying.has(id)) : [];
  const chosen = after.find(({ version }) => version && version === selection);

  function cell(token: Token): ReactNode {
    const start = earlier.get(token.id) ?? earlier.get(token.origin ?? token.id);
    const { x, y } = start ? along(start, token, travel) : token;
    const isOnItsWay = start && written < 0.5;
    const waiting = token.state === 'write' ? 'read' : token.state === 'fault' ? 'done' : token.state;
    const state = (token.version && marks?.get(token.version)) ?? (isOnItsWay ? waiting : token.state);
    const face = isOnItsWay ? start.face : token.face;
    const height = token.height ?? size.height;
    return <Cell key={token.id} {...size} {...{ x, y, face, state, height }} opacity={start ? 1 : travel} />;
  }

  return (
    <g className={size.fontSize === 0 ? 'slivers' : undefined}>
      {leaving.map(({ id, x, y, face, height = size.height }) => (
        <Cell key={id} {...size} {...{ x, y, face, height }} state="done" opacity={1 - travel} />
      ))}
      {after.filter(({ state }) => state !== 'write').map(cell)}
      {after.filter(({ state }) => state === 'write').map(cell)}
      {asked.map(({ id, x, y, face }) => (
        <Cell key={id} {...size} {...{ x, y, face }} state="blank" />
      ))}
      {chosen && (
        <rect
          className="chosen"
          x={chosen.x - size.width / 2 - 4}
          y={chosen.y - size.height / 2 - 4}
          width={size.width + 8}
          height={size.height + 8}
          rx={9}
        />
      )}
    </g>
  );
}

/** The way bends to the right, so that two tokens that swap pass each other. */
function along(from: Token, to: Token, share: number): { x: number; y: number } {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const bend = 4 * share * (1 - share) * Math.min(0.35, 16 / (Math.hypot(across, down) || 1));
  return { x: from.x + across * share - down * bend, y: from.y + down * share + across * bend };
}

/** Those of the next step's tokens that are marked blank. */
export function askedAbout(marks: ViewProps['marks'], nextTokens: () => Token[]): Token[] {
  if (![...(marks?.values() ?? [])].includes('blank')) return [];
  return nextTokens().filter(({ version }) => version && marks!.get(version) === 'blank');
}

/** The tokens that can be selected. */
export function spotsOf(tokens: Token[]): Spot[] {
  return tokens.filter((token): token is Token & Spot => token.version !== undefined);
}
