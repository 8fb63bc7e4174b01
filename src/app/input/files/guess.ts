// The roles that new files most likely have. Where nothing speaks for one, the user is asked.
import { rowsOf } from '../../../data/roles.ts';
import { type Offer, offersOf, suits } from './offers.ts';
import type { Slot } from './slots.ts';
import type { OpenedFile } from './state.ts';

const USUAL_NAMES: Partial<Record<string, RegExp>> = {
  values: /^(values?|keys?|areas?|input)$/,
  heads: /^(heads?|flags?|segments?|segment(head|flag|id)s?)$/,
  payload: /^(payloads?|points?|records?|outlines?)$/,
  a: /^at?$/,
  b: /^bt?$/,
  x0: /^(x0|start|initial)$/,
  series: /^(series|person|group)(id)?$/,
};

function isNamedFor(name: string, { id }: Slot): boolean {
  const bare = name.toLowerCase().replace(/[\s_()[\]-]/g, '');
  return USUAL_NAMES[id]?.test(bare) ?? bare === id;
}

const stemOf = ({ file }: OpenedFile): string => file.name.replace(/\.\w+$/, '');
const sizeOf = ({ columns }: Offer): number =>
  columns.reduce((total, { values }) => total + values.length, 0);

/** Row numbers and years are seldom what a person came to add up or sort. */
function countsRows({ columns: [{ values }] }: Offer): boolean {
  return values.length > 2 && values.every((value, row) => value === values[0] + row);
}

/** An array that stands by itself, as opposed to one column among those of a table. */
function isApart(offer: Offer): boolean {
  const isArray = offer.kind === 'column' && offer.columns[0].shape !== undefined;
  return (
    isArray || offer.kind === 'all' || (offer.kind === 'column' && offer.file.table!.columns.length === 1)
  );
}

/** @param earlier What files opened before these have been picked for. */
export function guessPicks(
  files: OpenedFile[],
  slots: Slot[],
  earlier: Record<string, Offer> = {},
): Record<string, string> {
  const offers = files.flatMap(offersOf).filter(({ kind }) => kind !== 'part');
  const picked: Record<string, Offer> = {};
  const isFree = (offer: Offer): boolean =>
    !Object.values(picked).some((other) => other.columns.some((column) => offer.columns.includes(column)));
  const pick = (slot: Slot | undefined, test: (offer: Offer) => boolean): void => {
    if (!slot || picked[slot.id]) return;
    const offer = offers.find((candidate) => suits(candidate, slot) && test(candidate));
    if (offer) picked[slot.id] = offer;
  };
  const slot = (id: string): Slot | undefined => slots.find((candidate) => candidate.id === id);

  for (const each of slots) {
    // A column that happens to be called "flag" must not change the algorithm.
    const isWelcome = (offer: Offer): boolean => each.isOnPage || !each.without || isApart(offer);
    // The readers call any nameless list "values".
    const isNameless = (offer: Offer): boolean => offer.name === 'values' && isApart(offer);
    pick(each, (offer) => isWelcome(offer) && !isNameless(offer) && isNamedFor(offer.name, each));
  }
  for (const each of slots) {
    const fits = (offer: Offer): boolean => offer.kind !== 'all' || each.id !== 'values';
    pick(
      each,
      (offer) => isApart(offer) && fits(offer) && isFree(offer) && isNamedFor(stemOf(offer.file), each),
    );
  }

  const [main, ...alsoNeeded] = slots.filter(({ without }) => !without);
  if (alsoNeeded.length === 0) {
    const guessCompanions = (keys: Offer, isTogether: boolean): void => {
      const length = sizeOf(keys);
      const isCompanion = (offer: Offer): boolean => isApart(offer) && isFree(offer);
      if (slot('heads')?.isOnPage) {
        const isFlags = ({ columns }: Offer): boolean =>
          columns[0].values.every((flag) => flag === 0 || flag === 1);
        pick(slot('heads'), (offer) => isCompanion(offer) && sizeOf(offer) === length && isFlags(offer));
      }
      if (!isTogether && !slot('payload')?.isOnPage) return;
      const holdsRecords = (offer: Offer): boolean =>
        sizeOf(offer) > length &&
        rowsOf(offer.columns[0]) % length === 0 &&
        (isTogether || (offer.columns[0].shape?.length ?? 0) > 1);
      pick(slot('payload'), (offer) => isCompanion(offer) && holdsRecords(offer));
      if (isTogether && slot('payload')?.isOnPage)
        pick(slot('payload'), ({ kind, file }) => kind === 'others' && file === keys.file);
    };

    if (earlier[main.id] && !picked[main.id]) guessCompanions(earlier[main.id], false);
    const columns = offers.filter((offer) => offer.kind === 'column' && isFree(offer));
    // Of several arrays the keys are the flat one.
    const flat = columns.filter((offer) => (offer.columns[0].shape?.length ?? 1) < 2);
    const likeliest = flat.find((offer) => !countsRows(offer)) ?? flat[0] ?? columns[0];
    pick(main, (offer) => offer === likeliest);
    if (picked[main.id]) guessCompanions(picked[main.id], true);
  }
  return Object.fromEntries(Object.entries(picked).map(([role, { id }]) => [role, id]));
}
