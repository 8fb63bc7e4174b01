import { ABSENT, ADDRESS, kindOfUse, packUse, positionOfUse, VALUE } from '../trace/events.ts';
import { Column } from './column.ts';
import type { Expression, Place } from './form.ts';

/**
 * Follows which events the locals of one thread rest on. The uses of a statement are gathered in `pending`,
 * and from there go to its event or to a local.
 */
export class Sources {
  readonly pending = new Column(0);
  /** The uses of each local lie between its start and its end. */
  private readonly kept = new Column(0);
  private readonly starts: Int32Array;
  private readonly ends: Int32Array;
  private readonly copies: Int32Array;

  constructor(localCount: number) {
    this.starts = new Int32Array(localCount);
    this.ends = new Int32Array(localCount);
    this.copies = new Int32Array(localCount).fill(ABSENT);
  }

  /** A thread defines each local before it uses it, so what the last thread left need not be cleared. */
  startThread(): void {
    this.kept.length = 0;
  }

  add(use: number): void {
    const { pending } = this;
    for (let at = 0; at < pending.length; at++) if (pending.numbers[at] === use) return;
    pending.push(use);
  }

  /**
   * Returns the event whose value the expression only passes on.
   * @param isIndex An index says where a value is, and not what it is.
   */
  gather(expression: Expression, isIndex = false): number {
    if (expression.kind === 'local') return this.gatherLocal(expression.id, isIndex);
    if (expression.kind !== 'operation') return ABSENT;
    const { args } = expression;
    const picks = expression.form === 'index';
    const first = this.gather(args[0], isIndex);
    for (let index = 1; index < args.length; index++) this.gather(args[index], isIndex || picks);
    return picks || expression.copies ? first : ABSENT;
  }

  gatherLocal(id: number, isIndex = false): number {
    for (let at = this.starts[id]; at < this.ends[id]; at++) {
      const use = this.kept.numbers[at];
      this.add(isIndex && kindOfUse(use) === VALUE ? packUse(positionOfUse(use), ADDRESS) : use);
    }
    return this.copies[id];
  }

  gatherIndices({ steps }: Place): void {
    for (const { part } of steps) if (typeof part !== 'number') this.gather(part, true);
  }

  /** Moves all that is pending to a local. */
  keep(id: number, copies: number): void {
    const { kept, pending } = this;
    this.starts[id] = kept.length;
    for (let at = 0; at < pending.length; at++) kept.push(pending.numbers[at]);
    this.ends[id] = kept.length;
    this.copies[id] = copies;
    pending.length = 0;
  }

  keepEvent(id: number, position: number): void {
    this.pending.push(packUse(position, VALUE));
    this.keep(id, position);
  }
}
