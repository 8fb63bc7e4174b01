import type { CellArray, Source, Version } from './cells.ts';
import { findSources } from './dependencies.ts';
import { Memory } from './memory.ts';
import { Replay } from './replay.ts';
import { type Cut, cutAtBarriers, hasEffect } from './steps.ts';
import type { DispatchRecord, HostRecord, Site, Trace, TraceEvent } from './trace.ts';
import { decodeFields } from './words.ts';

export interface Step {
  index: number;
  /** From the kernel's comments, else its entry point or the host event. Step 0 is `Input`. */
  phase: string;
  /** Absent for step 0. */
  record?: DispatchRecord | HostRecord;
  /** Positions in the record's log. */
  events: number[];
  reads: Version[];
  /** The version that stayed in each cell that was written. */
  writes: Version[];
  /** The lines that touched a cell. */
  lines: number[];
  /** The threads that touched a cell. */
  threads: number[];
}

/** A trace as steps over cells: all that a picture or a sentence needs. */
export class Timeline {
  readonly trace: Trace;
  readonly steps: Step[] = [{ ...emptyStep(0), phase: 'Input' }];
  private readonly memory: Memory;
  private readonly replays = new Map<DispatchRecord, Replay>();
  private readonly sources = new Map<Version, Source[]>();

  constructor(trace: Trace, cut: Cut = cutAtBarriers) {
    this.trace = trace;
    this.memory = new Memory(trace);
    for (const record of trace.records) {
      if (record.kind === 'host') this.addHostStep(record);
      else this.addDispatch(record, cut);
    }
  }

  get lastStep(): number {
    return this.steps.length - 1;
  }

  get arrays(): CellArray[] {
    return [...this.memory.arrays.values()];
  }

  /** A buffer, a workgroup or thread variable, or a shown local, if the run has one of that name. */
  find(name: string): CellArray | undefined {
    return this.memory.arrays.get(name);
  }

  array(name: string): CellArray {
    const array = this.find(name);
    if (!array) throw new Error(`${this.trace.kernel.name} has no array named ${name}.`);
    return array;
  }

  sourcesOf = (version: Version): Source[] => {
    if (!version.writer) return [];
    if (!this.sources.has(version)) {
      this.sources.set(version, findSources(version, this.replays.get(version.writer.record)!));
    }
    return this.sources.get(version)!;
  };

  /** The versions that went into a value, in the order of the expression. */
  operandsOf(version: Version): Version[] {
    return this.sourcesOf(version).flatMap((source) => (source.kind === 'value' ? [source.version] : []));
  }

  /** The cells that one event read and wrote. */
  cellsOf(record: DispatchRecord, position: number): { saw: Version[]; wrote: Version[] } {
    const { saw, wrote } = this.replays.get(record)!;
    return { saw: saw[position] ?? [], wrote: wrote[position] ?? [] };
  }

  siteOf(event: TraceEvent): Site {
    return this.trace.shape.sites[event.site];
  }

  eventsOf({ record, events }: Step): TraceEvent[] {
    return record?.kind === 'dispatch' ? events.map((position) => record.events[position]) : [];
  }

  /** What a local held in the thread that wrote `version`, as it wrote. */
  localAt({ writer }: Version, name: string): number | undefined {
    if (!writer) return undefined;
    const { events } = writer.record;
    for (let position = writer.event; events[position]?.thread === writer.thread; position--) {
      const site = this.siteOf(events[position]);
      if (site.kind === 'define' && site.name === name)
        return decodeFields(events[position].words, site.fields)[0];
    }
    return undefined;
  }

  private addHostStep(record: HostRecord): void {
    const step = { ...emptyStep(this.steps.length), phase: record.label, record };
    for (const array of this.arrays) {
      for (let index = 0; index < array.length; index++) {
        const words = this.memory.wordsIn(record.uploads ?? {}, array, index);
        if (words) step.writes.push(array.append(index, words, step.index));
      }
    }
    this.steps.push(step);
  }

  private addDispatch(record: DispatchRecord, cut: Cut): void {
    const replay = new Replay(record, this.trace.shape, this.memory);
    this.replays.set(record, replay);
    this.forgetTemporaries();

    const steps = cut(record, this.trace.shape).map((events, i) => {
      const index = this.steps.length + i;
      return { ...emptyStep(index), record, events, writes: replay.write(events, index) };
    });
    let phase = record.entry;
    for (const step of steps) {
      const events = this.eventsOf(step);
      const [lines, threads] = [new Set<number>(), new Set<number>()];
      for (const event of events) {
        const site = this.siteOf(event);
        if (!touchesCell(event, site)) continue;
        if (site.line > 0) lines.add(site.line);
        threads.add(event.thread);
      }
      phase = this.phaseOf(events) ?? phase;
      this.steps.push({
        ...step,
        phase,
        reads: replay.read(step.events, step.index),
        lines: [...lines],
        threads: [...threads],
      });
    }
  }

  /** Only storage outlives a dispatch. */
  private forgetTemporaries(): void {
    for (const array of this.arrays.filter(({ space }) => space !== 'storage'))
      array.reset(this.steps.length);
  }

  /** The phase of the first write. One made in a helper function takes its caller's. */
  private phaseOf(events: TraceEvent[]): string | undefined {
    const first = events.findIndex((event) => hasEffect(event, this.siteOf(event)));
    const leading =
      first < 0 ? events : events.slice(0, first + 1).filter((e) => e.thread === events[first].thread);
    return leading.map((event) => this.siteOf(event).phase).findLast((phase) => phase !== undefined);
  }
}

function emptyStep(index: number): Step {
  return { index, phase: '', events: [], reads: [], writes: [], lines: [], threads: [] };
}

function touchesCell(event: TraceEvent, site: Site): boolean {
  return site.kind === 'read' || site.kind === 'atomic' || hasEffect(event, site);
}
