// What the opened tables have to offer for a role.
import { count } from '../../../data/element.ts';
import type { Column } from '../../../data/formats/types.ts';
import { joinColumns, rowsOf, splitColumn } from '../../../data/roles.ts';
import type { Slot } from './slots.ts';
import type { Draft, OpenedFile } from './state.ts';

/** Picks that are not offers: leave what the page has, and give an optional role nothing. */
export const KEEP = 'keep';
export const NONE = 'none';

export interface Offer {
  id: string;
  file: OpenedFile;
  /** `part` is one column of a 2-D array. `all` and `others` join a table's columns, row by row. */
  kind: 'column' | 'part' | 'all' | 'others' | 'text';
  name: string;
  /** The columns that it is made of. */
  columns: Column[];
  part?: number;
}

const MOST_PARTS = 32;

export const columnId = (file: OpenedFile, name: string): string => `${file.id}:${name}`;

export function offersOf(file: OpenedFile): Offer[] {
  if (!file.table) return [];
  const { columns, preview } = file.table;
  const numeric = columns.filter(({ labels }) => !labels);
  const offer = (kind: Offer['kind'], name: string, madeOf: Column[]): Offer => ({
    id: kind === 'all' || kind === 'others' ? `${file.id} ${kind}` : columnId(file, name),
    file,
    kind,
    name,
    columns: madeOf,
  });
  const offers = numeric.flatMap((column) => {
    const width = column.values.length / rowsOf(column);
    const parts = Array.from({ length: width > 1 && width <= MOST_PARTS ? width : 0 }, (_, part) => ({
      ...offer('part', `${column.name}[${part}]`, [column]),
      part,
    }));
    return [offer('column', column.name, [column]), ...parts];
  });
  const numericNames = new Set(numeric.map(({ name }) => name));
  const texts = preview.names
    .filter((name) => !numericNames.has(name) && !numericNames.has(name.replace(/\[\d+\]$/, '')))
    .map((name) =>
      offer(
        'text',
        name,
        columns.filter((column) => column.name === name),
      ),
    );
  const formsRows = numeric.length > 1 && numeric.every((column) => rowsOf(column) === rowsOf(numeric[0]));
  const joined = [offer('all', 'All of them, row by row', numeric), offer('others', 'The others', numeric)];
  return [...offers, ...texts, ...(formsRows ? joined : [])];
}

export function suits({ kind }: Offer, { id }: Slot): boolean {
  if (id === 'heads' || id === 'series') return kind !== 'all' && kind !== 'others';
  return kind !== 'text' && (kind !== 'others' || id === 'payload');
}

export function titleOf({ kind, name, columns }: Offer): string {
  const shape = kind === 'column' ? columns[0].shape : undefined;
  return shape && shape.length > 1 ? `${name} (${shape.map(count).join(' × ')})` : name;
}

/** The offer of each role that has one. */
export function pickedOffers({ files, picks, leftOut = [] }: Draft): Record<string, Offer> {
  const offers = files.flatMap(offersOf);
  const taken = new Set([...Object.values(picks), ...leftOut]);
  const picked = Object.entries(picks).flatMap(([role, id]) => {
    const offer = offers.find((candidate) => candidate.id === id);
    if (offer?.kind !== 'others') return offer ? [[role, offer]] : [];
    const columns = offer.columns.filter(({ name }) => !taken.has(columnId(offer.file, name)));
    return [[role, { ...offer, columns }]];
  });
  return Object.fromEntries(picked);
}

/**
 * What a role gets, or undefined while the user has to choose. New main data makes the page's other inputs
 * meaningless, so they stay only when asked to.
 */
export function pickFor(slot: Slot, slots: Slot[], { picks }: Draft): string | undefined {
  if (picks[slot.id]) return picks[slot.id];
  if (!slot.isOnPage || slot.id === 'series') return slot.without && NONE;
  const isFromFile = ({ id }: Slot): boolean => ![undefined, KEEP, NONE].includes(picks[id]);
  const keepsMain = slots.some(isFromFile) && !slots.some((other) => !other.without && isFromFile(other));
  return keepsMain ? KEEP : slot.without && NONE;
}

export function columnOf({ columns, part, file }: Offer): Column {
  if (columns.length === 0) throw new Error('Tick at least one column for the payload.');
  const column = part === undefined ? joinColumns(columns) : splitColumn(columns[0])[part];
  // A lone array has no name of its own, and messages must tell two of them apart.
  return column.name === 'values' ? { ...column, name: file.file.name } : column;
}
