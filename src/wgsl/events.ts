// Turns the words that threads logged into events, for both executors.
//
// A thread logs only what the text cannot tell: the outcome of each decision, the indices of each access, and
// the numbers of each value. Following the typed form with those in hand gives back its path, and with the path
// what each event rests on.
//
//   define, assign, call    the whole value
//   load, store             the indices, then the value
//   atomic                  the indices, the operand if it has one, then its result if it has one
//   if, select, switch      the test
import { ABSENT, CONDITION, type EventLog, packUse } from '../trace/events.ts';
import type { TraceEvent } from '../trace/trace.ts';
import { ATOMICS, fromWord } from './arithmetic.ts';
import { loopCutShort, type Position, tooMuchToTrace } from './errors.ts';
import {
  clauseFor,
  type Decision,
  type Local,
  type Loop,
  type MemoryPlace,
  type Statement,
  type StatementOf,
} from './form.ts';
import { type Addressing, addressingOf, type Launch } from './launch.ts';
import { LIMITS } from './limits.ts';
import { LogBuilder } from './log-builder.ts';
import { Sources } from './sources.ts';

export interface RawLog {
  words: ArrayLike<number>;
  /** How many events the thread got to, if it was stopped before its end. */
  stoppedAfter?: number;
}

/** How a list of statements was left. `stopped` is the end of an unfinished thread's log. */
type Outcome = 'next' | 'break' | 'continue' | 'return' | 'stopped';

export function readEvents(launch: Launch, logs: RawLog[]): EventLog {
  const builder = new LogBuilder(logs.reduce((sum, { words }) => sum + words.length, 0));
  const reader = new LogReader(launch, builder);
  logs.forEach((log, thread) => reader.readThread(thread, log));
  return builder.finish();
}

class LogReader {
  private readonly launch: Launch;
  private readonly events: LogBuilder;
  private readonly addressings = new Map<MemoryPlace, Addressing>();
  private readonly sources: Sources;
  /** The id under which a function's result waits for its call. */
  private readonly returned: number;
  private thread = 0;
  private words: ArrayLike<number> = [];
  private cursor = 0;
  private lastEvent = 0;
  /** The branch event that lets the present statement run. */
  private condition = ABSENT;
  private readonly openLoops: Position[] = [];

  constructor(launch: Launch, events: LogBuilder) {
    this.launch = launch;
    this.events = events;
    this.returned = launch.entry.localCount;
    this.sources = new Sources(this.returned + 1);
  }

  readThread(thread: number, { words, stoppedAfter = LIMITS.events + 1 }: RawLog): void {
    this.thread = thread;
    this.words = words;
    this.cursor = 0;
    this.lastEvent = this.events.length + stoppedAfter;
    this.condition = ABSENT;
    this.sources.startThread();
    this.follow(this.launch.entry.body);
    if (this.cursor !== words.length) {
      throw new Error(
        `The log of thread ${thread} has ${words.length} words, but its path needs ${this.cursor}.`,
      );
    }
  }

  private get stopped(): boolean {
    return this.events.length >= this.lastEvent;
  }

  private follow(statements: Statement[]): Outcome {
    for (const statement of statements) {
      const outcome = this.stopped ? 'stopped' : this.step(statement);
      if (outcome && outcome !== 'next') return outcome;
    }
    return this.stopped ? 'stopped' : 'next';
  }

  private step(statement: Statement): Outcome | void {
    switch (statement.kind) {
      case 'define':
        return this.define(statement.local, this.sources.gather(statement.value), statement.site);
      case 'assign':
        return this.assign(statement);
      case 'load':
        return this.load(statement);
      case 'store':
        this.access(statement.place, statement.site, this.sources.gather(statement.value));
        return this.takeValue(statement.site);
      case 'atomic':
        return this.atomic(statement);
      case 'call':
        return this.call(statement);
      case 'barrier':
      case 'mark':
        return this.add(statement.site);
      case 'block':
        return this.follow(statement.body);
      case 'select':
        return this.select(statement);
      case 'if':
      case 'switch':
        return this.branch(statement);
      case 'loop': {
        this.openLoops.push(statement.position);
        const outcome = this.loop(statement);
        this.openLoops.pop();
        return outcome;
      }
      case 'return':
        this.sources.keep(this.returned, statement.value ? this.sources.gather(statement.value) : ABSENT);
        return 'return';
      case 'break':
      case 'continue':
        return statement.kind;
      case 'declare':
    }
  }

  private take(): number {
    return this.words[this.cursor++];
  }

  /** Gives the latest event its words. Padding is not logged, and shows as zero. */
  private takeValue(site: number): void {
    const { fields } = this.launch.shape.sites[site];
    const { words } = this.events;
    if (fields.length === 1) return words.push(this.take());
    const start = words.length;
    for (const { offset } of fields) {
      while (words.length < start + offset) words.push(0);
      words.push(this.take());
    }
  }

  /** The event rests on all sources that were gathered since the last. */
  private add(site: number, copies = ABSENT, offset = ABSENT): void {
    if (this.events.length === LIMITS.events) throw tooMuchToTrace(this.launch.shape.sites[site]);
    this.events.add(site, this.thread, offset, copies, this.condition, this.sources.pending);
  }

  private giveLatest(local: Local): void {
    this.sources.keepEvent(local.id, this.events.length - 1);
  }

  private define(local: Local, copies: number, site?: number): void {
    if (site === undefined) return this.sources.keep(local.id, copies);
    this.add(site, copies);
    this.takeValue(site);
    this.giveLatest(local);
  }

  private assign({ place, value, site }: StatementOf<'assign'>): void {
    const before = place.steps.length > 0 ? this.sources.gatherLocal(place.root.id) : ABSENT;
    const given = this.sources.gather(value);
    this.sources.gatherIndices(place);
    // As in a constructor, the first member gives the whole its identity.
    this.define(place.root, place.steps.every(({ part }) => part === 0) ? given : before, site);
  }

  private load({ into, place, site }: StatementOf<'load'>): void {
    if (site === undefined) {
      this.sources.gatherIndices(place);
      return this.define(into, ABSENT);
    }
    this.access(place, site, ABSENT);
    this.takeValue(site);
    this.giveLatest(into);
  }

  /** Says whether the access was within bounds. */
  private access(place: MemoryPlace, site: number, copies: number): boolean {
    let addressing = this.addressings.get(place);
    if (!addressing) this.addressings.set(place, (addressing = addressingOf(this.launch, place)));
    let offset = addressing.base;
    let stray: TraceEvent['outOfBounds'];
    for (const { stride, length, signed } of addressing.dimensions) {
      const index = this.take();
      if (index >= length) stray ??= { index: signed ? index | 0 : index, length };
      offset += index * stride;
    }
    if (stray) this.events.outOfBounds.set(this.events.length, stray);
    this.sources.gatherIndices(place);
    this.add(site, copies, stray ? ABSENT : offset);
    return !stray;
  }

  private atomic({ name, args, into, place, site }: StatementOf<'atomic'>): void {
    const operands = args.map((arg) => this.sources.gather(arg));
    // Only a store passes its operand on: what the others give back is the cell's old value.
    const isWithin = this.access(place, site, into ? ABSENT : operands[0]);
    const atomic: TraceEvent['atomic'] = { wrote: args.length > 0 && isWithin };
    if (args.length > 0) atomic.operand = this.take();
    if (into) atomic.old = this.take();
    if (into?.type.kind === 'struct') atomic.wrote = this.take() === 1;

    const { type } = this.launch.shape.sites[site].fields[0];
    const { old = 0, operand = 0 } = atomic;
    this.events.words.push(atomic.wrote ? ATOMICS[name](fromWord(type, old), fromWord(type, operand)) : old);
    this.events.atomics.set(this.events.length - 1, atomic);
    if (into) this.giveLatest(into);
  }

  private call({ into, body, site }: StatementOf<'call'>): Outcome {
    const outer = this.condition;
    const outcome = this.follow(body);
    if (this.stopped) return 'stopped';
    this.add(site, outcome === 'return' ? this.sources.gatherLocal(this.returned) : ABSENT);
    this.takeValue(site);
    if (into) this.giveLatest(into);
    this.condition = outer;
    return 'next';
  }

  private decide({ test, site }: Decision): number {
    if (this.cursor >= this.words.length) {
      if (this.openLoops.length > 0) throw loopCutShort(this.openLoops[0]);
      throw new Error(`The log of thread ${this.thread} ends in the middle of its path.`);
    }
    this.sources.gather(test);
    this.add(site);
    const word = this.take();
    this.events.words.push(word);
    return word;
  }

  private select(statement: StatementOf<'select'>): void {
    const chosen = this.decide(statement) ? statement.ifTrue : statement.ifFalse;
    this.sources.add(packUse(this.events.length - 1, CONDITION));
    this.define(statement.into, this.sources.gather(chosen));
  }

  private branch(statement: StatementOf<'if' | 'switch'>): Outcome {
    const outer = this.condition;
    const test = this.decide(statement);
    this.condition = this.events.length - 1;
    let outcome: Outcome;
    if (statement.kind === 'if') {
      outcome = this.follow(test ? statement.ifTrue : statement.ifFalse);
    } else {
      const { type } = this.launch.shape.sites[statement.site].fields[0];
      outcome = this.follow(statement.clauses[clauseFor(statement.clauses, fromWord(type, test))].body);
      if (outcome === 'break') outcome = 'next';
    }
    if (!statement.guards) this.condition = outer;
    return outcome;
  }

  private loop({ head, body, continuing, breakIf, guards }: Loop): Outcome {
    const outer = this.condition;
    for (;;) {
      this.condition = outer;
      let outcome = this.follow(head);
      const tested = this.condition;
      if (outcome === 'next') outcome = this.follow(body);
      if (outcome === 'next' || outcome === 'continue') {
        this.condition = tested;
        outcome = this.follow(continuing);
      }
      if (outcome === 'next' && breakIf && this.decide(breakIf)) outcome = 'break';
      if (outcome === 'next') continue;
      if (!guards) this.condition = outer;
      return outcome === 'break' ? 'next' : outcome;
    }
  }
}
