import { ABSENT } from '../trace/events.ts';
import type { Field, TraceEvent } from '../trace/trace.ts';
import { loopCutShort, type Position, tooMuchToTrace } from './errors.ts';
import type { Addressing, Launch } from './launch.ts';
import { LIMITS } from './limits.ts';
import type { LogBuilder } from './log-builder.ts';
import type { Sources } from './sources.ts';

export interface RawLog {
  words: ArrayLike<number>;
  /** How many events the thread got to, if it was stopped before its end. */
  stoppedAfter?: number;
}

/** A place in the words of one thread, from which events are taken one by one. */
export class LogReader {
  readonly events: LogBuilder;
  /** Of each access in the text. They depend on the lengths of this launch's buffers. */
  readonly addressings: Addressing[] = [];
  readonly launch: Launch;
  /** The branch event that lets the present statement run. */
  condition = ABSENT;
  outermostLoop: Position | undefined = undefined;
  private thread = 0;
  private words: ArrayLike<number> = [];
  private cursor = 0;
  private lastEvent = 0;

  constructor(launch: Launch, events: LogBuilder) {
    this.launch = launch;
    this.events = events;
  }

  open(thread: number, { words, stoppedAfter = LIMITS.events + 1 }: RawLog): void {
    this.thread = thread;
    this.words = words;
    this.cursor = 0;
    this.lastEvent = this.events.length + stoppedAfter;
    this.condition = ABSENT;
  }

  close(): void {
    const { thread, words, cursor } = this;
    if (cursor !== words.length)
      throw new Error(`The log of thread ${thread} has ${words.length} words, but its path needs ${cursor}.`);
    this.events.endThread();
  }

  isStopped(): boolean {
    return this.events.length >= this.lastEvent;
  }

  take(): number {
    return this.words[this.cursor++];
  }

  add(site: number, sources: Sources, offset = ABSENT): void {
    if (this.events.length === LIMITS.events) throw tooMuchToTrace(this.launch.shape.sites[site]);
    this.events.add(site, sources, this.condition, offset);
  }

  /** Gives the latest event its words. Padding is not logged, and shows as zero. */
  takeValue(fields: Field[]): void {
    for (let index = 0, given = 0; index < fields.length; index++, given++) {
      for (; given < fields[index].offset; given++) this.events.addWord(0);
      this.events.addWord(this.words[this.cursor++] | 0);
    }
  }

  /** Takes the indices, and says whether they were within bounds. */
  access(site: number, sources: Sources, { base, dimensions }: Addressing): boolean {
    let offset = base;
    let stray: TraceEvent['outOfBounds'];
    for (const { stride, length, signed } of dimensions) {
      const index = this.take();
      if (index >= length) stray ??= { index: signed ? index | 0 : index, length };
      offset += index * stride;
    }
    if (stray) this.events.outOfBounds.set(this.events.length, stray);
    this.add(site, sources, stray ? ABSENT : offset);
    return !stray;
  }

  decide(site: number, sources: Sources): number {
    if (this.cursor >= this.words.length) {
      if (this.outermostLoop) throw loopCutShort(this.outermostLoop);
      throw new Error(`The log of thread ${this.thread} ends in the middle of its path.`);
    }
    const word = this.take();
    this.add(site, sources);
    this.events.addWord(word);
    return word;
  }
}
