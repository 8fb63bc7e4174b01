import { groups, sort, sum } from 'd3-array';
import { count } from '../../data/element.ts';

export interface Bar<Item> {
  label: string;
  count: number;
  isRight: boolean;
  /** The most common of the outcomes that it stands for. */
  example: Item;
}

/** A bar for each outcome, or for each range of them where they are many. The right one always stands alone. */
export function barsOf<Item extends { outcome: number; count: number }>(
  items: Item[],
  expected: number,
  most: number,
): Bar<Item>[] {
  const rising = sort(items, ({ outcome }) => outcome);
  const wrong = rising.filter(({ outcome }) => outcome !== expected);
  const span = wrong.length > 0 ? wrong.at(-1)!.outcome - wrong[0].outcome + 1 : 1;
  const width = rising.length <= most ? 1 : Math.ceil(span / (most - 1));
  const binOf = ({ outcome }: Item): number =>
    outcome === expected ? -1 : Math.floor((outcome - wrong[0].outcome) / width);

  return groups(rising, binOf).map(([bin, members]) => {
    const [low, high] = [members[0].outcome, members.at(-1)!.outcome];
    return {
      label: low === high ? count(low) : `${count(low)}–${count(high)}`,
      count: sum(members, (member) => member.count),
      isRight: bin === -1,
      example: members.reduce((a, b) => (b.count > a.count ? b : a)),
    };
  });
}
