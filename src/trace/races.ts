import type { DispatchRecord, KernelShape, Site, Trace, TraceEvent } from './trace.ts';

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

interface Access {
  position: number;
  site: number;
  thread: number;
  group: number;
  writes: boolean;
  atomic: boolean;
}

/**
 * Events come thread after thread. So if the first access of some sort is this thread's or this workgroup's
 * own, all are, and no later one needs to be kept.
 */
interface Cell {
  firsts: Access[];
  /** Pairs of sites that have been reported. */
  reported?: Set<string>;
}

type Cells = Map<number, Cell>;

/** WGSL lets a write to one component of a vector rewrite all of them. A vector starts at a multiple of 2 or 4. */
function wordsTouched({ fields, vectorSize }: Site, offset: number): number[] {
  if (!vectorSize) return fields.map((field) => offset + field.offset);
  const start = offset - (offset % (vectorSize === 2 ? 2 : 4));
  return Array.from({ length: vectorSize }, (_, component) => start + component);
}

function faultsOf(
  { sites, variables }: KernelShape,
  { events, workgroupSize, workgroupCount }: DispatchRecord,
  record: number,
): Fault[] {
  const faults: Fault[] = [];
  // A map of words for each variable, and within a workgroup for each stretch between barriers too.
  const anywhere: Cells[] = [];
  let inWorkgroup: Cells[][] = [];
  let group = 0;
  let barriers = { storage: 0, workgroup: 0 };

  function visit(cells: Cells, offset: number, access: Access, acrossWorkgroups: boolean): Access[] {
    let cell = cells.get(offset);
    if (!cell) cells.set(offset, (cell = { firsts: [] }));
    const rivals: Access[] = [];
    for (const other of cell.firsts) {
      const unordered = acrossWorkgroups ? other.group !== access.group : other.thread !== access.thread;
      if (!unordered || !(other.writes || access.writes) || (other.atomic && access.atomic)) continue;
      const pair = `${Math.min(other.site, access.site)} ${Math.max(other.site, access.site)}`;
      if (!cell.reported?.has(pair)) rivals.push(other);
      (cell.reported ??= new Set()).add(pair);
    }
    if (!cell.firsts.some(({ site, writes }) => site === access.site && writes === access.writes))
      cell.firsts.push(access);
    return rivals;
  }

  function checkAccess(event: TraceEvent, position: number, variable: number): void {
    const { kind, line } = sites[event.site];
    const { site, thread, outOfBounds, atomic } = event;
    const writes = atomic ? atomic.wrote : kind === 'write';
    if (outOfBounds) {
      const tried = writes || atomic?.operand !== undefined;
      faults.push({
        kind: 'out-of-bounds',
        record,
        event: position,
        line,
        writes: tried,
        variable,
        ...outOfBounds,
      });
      return;
    }
    const { space } = variables[variable];
    if (space === 'thread') return;
    const access: Access = { position, site, thread, group, writes, atomic: kind === 'atomic' };
    const near = ((inWorkgroup[variable] ??= [])[barriers[space]] ??= new Map());
    const far = space === 'storage' && workgroupCount > 1 && (anywhere[variable] ??= new Map());
    const met: Access[] = [];
    for (const offset of wordsTouched(sites[site], event.offset!)) {
      const rivals = visit(near, offset, access, false);
      if (far) rivals.push(...visit(far, offset, access, true));
      for (const other of rivals) {
        if (met.includes(other)) continue;
        met.push(other);
        faults.push({
          kind: 'race',
          record,
          events: [other.position, position],
          lines: [sites[other.site].line, line],
          writes: [other.writes, writes],
          variable,
          offset,
          acrossWorkgroups: other.group !== group,
        });
      }
    }
  }

  events.forEach((event, position) => {
    if (event.thread !== events[position - 1]?.thread) barriers = { storage: 0, workgroup: 0 };
    const ownGroup = Math.floor(event.thread / workgroupSize);
    if (ownGroup !== group) [group, inWorkgroup] = [ownGroup, []];
    const { kind, name, variable } = sites[event.site];
    if (kind === 'barrier') barriers[name === 'storageBarrier' ? 'storage' : 'workgroup']++;
    else if (variable !== undefined) checkAccess(event, position, variable);
  });
  return faults;
}
