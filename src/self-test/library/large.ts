import { agreeOnAll, agreeOnScan, agreeOnSort } from './agree.ts';
import type { Check } from './check.ts';
import { Dice } from './inputs.ts';

/** Checks of `length` values, which a software adapter needs seconds for. */
export function largeChecks(length: number): Check[] {
  return [
    {
      name: `every primitive on ${length} values`,
      run: ({ gpu }) => agreeOnAll(gpu, new Dice(7).words(length)),
    },
    {
      name: `float keys and segmented float sums on ${length >> 2} values, less a few`,
      async run({ gpu, tiles }) {
        const dice = new Dice(8);
        const ragged = (length >> 2) - 3;
        await agreeOnSort(gpu, dice.values('f32', ragged), {
          descending: true,
          payload: dice.words(3 * ragged),
        });
        await agreeOnScan(gpu, dice.operands('f32', 'add', ragged), {
          heads: dice.heads(ragged, tiles.tree),
        });
      },
    },
  ];
}
