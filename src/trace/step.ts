import type { Version } from './cells.ts';
import type { Replay } from './replay.ts';
import type { DispatchRecord, HostRecord } from './trace.ts';

/** One step of a timeline. What only the step on screen needs is worked out when it is asked for. */
export class Step {
  readonly index: number;
  /** From the kernel's comments, else its entry point or the host event. Step 0 is `Input`. */
  readonly phase: string;
  /** Absent for step 0. */
  readonly record?: DispatchRecord | HostRecord;
  /** Positions in the record's log. */
  readonly events: number[];
  /** The version that stayed in each cell that was written. */
  readonly writes: Version[];
  private readonly replay?: Replay;
  private seen?: Version[];
  private touching?: { lines: number[]; threads: number[] };

  constructor(plan: Pick<Step, 'index' | 'phase' | 'record' | 'events' | 'writes'>, replay?: Replay) {
    this.index = plan.index;
    this.phase = plan.phase;
    this.record = plan.record;
    this.events = plan.events;
    this.writes = plan.writes;
    this.replay = replay;
  }

  get reads(): Version[] {
    return (this.seen ??= [...new Set(this.events.flatMap((position) => this.replay!.saw[position] ?? []))]);
  }

  /** The lines that touched a cell. */
  get lines(): number[] {
    return this.touched().lines;
  }

  /** The threads that touched a cell. */
  get threads(): number[] {
    return this.touched().threads;
  }

  private touched(): { lines: number[]; threads: number[] } {
    if (this.touching) return this.touching;
    const [lines, threads] = [new Set<number>(), new Set<number>()];
    for (const position of this.events) {
      const { record, shape, hasEffect } = this.replay!;
      const { kind, line } = shape.sites[record.events.sites[position]];
      if (kind !== 'read' && kind !== 'atomic' && !hasEffect(position)) continue;
      if (line > 0) lines.add(line);
      threads.add(record.events.threads[position]);
    }
    return (this.touching = { lines: [...lines], threads: [...threads] });
  }
}
