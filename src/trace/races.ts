import { range } from 'd3-array';
import { ABSENT } from './events.ts';
import type { DispatchRecord, KernelShape, Site, Trace } from './trace.ts';

/** Two accesses to one cell, by two threads, with a write among them and nothing to order them. */
export interface Race {
  kind: 'race';
  /** Position in `Trace.records`. */
  record: number;
  /** Positions in the record's events. The first belongs to the lower thread: it need not have come first. */
  events: [number, number];
  lines: [number, number];
  writes: [boolean, boolean];
  variable: number;
  /** In words from the start of the variable: the first that both touch. */
  offset: number;
  /** Only the end of the dispatch could have ordered them. Otherwise a barrier could. */
  acrossWorkgroups: boolean;
}

export interface OutOfBounds {
  kind: 'out-of-bounds';
  record: number;
  event: number;
  line: number;
  writes: boolean;
  variable: number;
  index: number;
  length: number;
}

export type Fault = Race | OutOfBounds;

/**
 * The races and the accesses out of bounds of a trace, from either executor. A race is given once for each
 * cell, pair of places in the text, and stretch between barriers, however many threads take part in it.
 */
export function findFaults({ records, shape }: Trace): Fault[] {
  return records.flatMap((record, index) =>
    record.kind === 'dispatch' ? faultsOf(shape, record, index) : [],
  );
}

/**
 * The first access of each sort to one word, as a chain. Events come thread after thread. So if that access is
 * this thread's or this workgroup's own, all of its sort are, and no later one needs to be kept.
 */
interface First {
  position: number;
  site: number;
  /** Its thread, or across workgroups its workgroup. */
  owner: number;
  writes: boolean;
  next: First | undefined;
  /** On the head of a chain: the pairs of sites that have been reported. */
  reported: Set<string> | undefined;
}

type Cells = Map<number, First>;

/** WGSL lets a write to one component of a vector rewrite all of them. */
function wordsTouched({ fields, vectorSize }: Site): number[] {
  return vectorSize ? range(vectorSize) : fields.map(({ offset }) => offset);
}

/** A vector starts at a multiple of 2 or 4. */
function startOf({ vectorSize }: Site, offset: number): number {
  return vectorSize ? offset - (offset % (vectorSize === 2 ? 2 : 4)) : offset;
}

function faultsOf(
  { sites, variables }: KernelShape,
  { events, workgroupSize, workgroupCount }: DispatchRecord,
  record: number,
): Fault[] {
  const faults: Fault[] = [];
  const touched: number[][] = [];
  // A map of words for each variable, and within a workgroup for each stretch between barriers too.
  const anywhere: Cells[] = [];
  let inWorkgroup: Cells[][] = [];
  let group = 0;
  let barriers = { storage: 0, workgroup: 0 };
  /** The faults from this index on are those of the present access. */
  let ownFaults = 0;

  function visit(cells: Cells, offset: number, position: number, writes: boolean, owner: number): void {
    const site = events.sites[position];
    const head = cells.get(offset);
    let last: First | undefined;
    let isFirst = true;
    for (let other = head; other; other = other.next) {
      if (other.owner !== owner && (other.writes || writes)) report(head!, other, offset, position, writes);
      if (other.site === site && other.writes === writes) isFirst = false;
      last = other;
    }
    if (!isFirst) return;
    const first = { position, site, owner, writes, next: undefined, reported: undefined };
    if (last) last.next = first;
    else cells.set(offset, first);
  }

  function report(head: First, other: First, offset: number, position: number, writes: boolean): void {
    const site = events.sites[position];
    if (sites[other.site].kind === 'atomic' && sites[site].kind === 'atomic') return;
    const pair = `${Math.min(other.site, site)} ${Math.max(other.site, site)}`;
    if (head.reported?.has(pair)) return;
    (head.reported ??= new Set()).add(pair);
    if ((faults.slice(ownFaults) as Race[]).some((race) => race.events[0] === other.position)) return;
    faults.push({
      kind: 'race',
      record,
      events: [other.position, position],
      lines: [sites[other.site].line, sites[site].line],
      writes: [other.writes, writes],
      variable: sites[site].variable!,
      offset,
      acrossWorkgroups: Math.floor(events.threads[other.position] / workgroupSize) !== group,
    });
  }

  function checkAccess(position: number, site: Site, variable: number): void {
    const atomic = site.kind === 'atomic' ? events.atomics.get(position) : undefined;
    const writes = atomic ? atomic.wrote : site.kind === 'write';
    if (events.offsets[position] === ABSENT) {
      faults.push({
        kind: 'out-of-bounds',
        record,
        event: position,
        line: site.line,
        writes: writes || atomic?.operand !== undefined,
        variable,
        ...events.outOfBounds.get(position)!,
      });
      return;
    }
    const { space } = variables[variable];
    if (space === 'thread' || !isWritten[variable]) return;
    const near = ((inWorkgroup[variable] ??= [])[barriers[space]] ??= new Map());
    const far = space === 'storage' && workgroupCount > 1 && (anywhere[variable] ??= new Map());
    const start = startOf(site, events.offsets[position]);
    ownFaults = faults.length;
    for (const word of (touched[events.sites[position]] ??= wordsTouched(site))) {
      visit(near, start + word, position, writes, events.threads[position]);
      if (far) visit(far, start + word, position, writes, group);
    }
  }

  // A race takes a write, so a variable that this dispatch only reads has none.
  const isWritten: boolean[] = variables.map(() => false);
  for (let position = 0; position < events.length; position++) {
    const { kind, variable } = sites[events.sites[position]];
    if (kind === 'write' || kind === 'atomic') isWritten[variable!] = true;
  }

  for (let position = 0, thread = -1; position < events.length; position++) {
    if (events.threads[position] !== thread) {
      thread = events.threads[position];
      barriers = { storage: 0, workgroup: 0 };
      const ownGroup = Math.floor(thread / workgroupSize);
      if (ownGroup !== group) [group, inWorkgroup] = [ownGroup, []];
    }
    const site = sites[events.sites[position]];
    if (site.kind === 'barrier') barriers[site.name === 'storageBarrier' ? 'storage' : 'workgroup']++;
    else if (site.variable !== undefined) checkAccess(position, site, site.variable);
  }
  return faults;
}
