import { Fragment, type ReactNode } from 'react';
import { Select } from '../../../controls/Select.tsx';
import { segmentHeads } from '../../../data/roles.ts';
import { columnOf, KEEP, NONE, offersOf, pickedOffers, pickFor, suits, titleOf } from './offers.ts';
import type { Slot } from './slots.ts';
import type { Draft } from './state.ts';

interface RolePickersProps {
  slots: Slot[];
  draft: Draft;
  /** Else an optional role shows only if it has a column. */
  showsAll: boolean;
  onEdit(patch: Partial<Draft>): void;
}

function choicesFor(slot: Slot, slots: Slot[], draft: Draft): Record<string, string> {
  const offers = draft.files.flatMap(offersOf).filter((offer) => suits(offer, slot));
  const titles = offers.map((offer) => {
    const { file, table } = offer.file;
    if (draft.files.length === 1) return [offer.id, titleOf(offer)];
    const isWholeFile = offer.kind === 'column' && table!.columns.length === 1;
    return [offer.id, titleOf({ ...offer, name: isWholeFile ? file.name : `${file.name}: ${offer.name}` })];
  });
  const canStay = slot.isOnPage && slot.id !== 'series' && slots.length > 1;
  return {
    ...(!pickFor(slot, slots, draft) && { '': 'Choose…' }),
    ...(slot.without && { [NONE]: slot.without }),
    ...Object.fromEntries(titles),
    ...(canStay && { [KEEP]: 'As on the page' }),
  };
}

export function RolePickers({ slots, draft, showsAll, onEdit }: RolePickersProps): ReactNode {
  const picked = pickedOffers(draft);
  const { heads } = picked;
  return slots
    .filter(({ id, without }) => showsAll || !without || picked[id])
    .map((slot, i) => (
      <Fragment key={slot.id}>
        <Select
          label={i > 0 ? `${slot.label} from` : slot.id === 'values' ? 'Column' : `Column for ${slot.label}`}
          value={pickFor(slot, slots, draft) ?? ''}
          choices={choicesFor(slot, slots, draft)}
          onChange={(id) =>
            onEdit({
              picks: { ...draft.picks, [slot.id]: id },
              ...(slot.id === 'heads' && { headsAre: undefined }),
            })
          }
        />
        {slot.id === 'heads' && showsAll && heads && heads.kind !== 'text' && (
          <Select
            label="A head is"
            value={draft.headsAre ?? segmentHeads(columnOf(heads)).meaning}
            choices={{ flags: 'not zero', ids: 'a change' }}
            onChange={(headsAre) => onEdit({ headsAre: headsAre as Draft['headsAre'] })}
          />
        )}
      </Fragment>
    ));
}
