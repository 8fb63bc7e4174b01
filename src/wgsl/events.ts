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
import type { TraceEvent } from '../trace/trace.ts';
import { ATOMICS, fromWord } from './arithmetic.ts';
import { loopCutShort, type Position, tooMuchToTrace } from './errors.ts';
import {
  clauseFor,
  type Decision,
  type Expression,
  type Local,
  type Loop,
  type MemoryPlace,
  type Place,
  type Statement,
  type StatementOf,
} from './form.ts';
import { type Addressing, addressingOf, type Launch } from './launch.ts';
import { LIMITS } from './limits.ts';
import { fromEvent, merge, NO_SOURCES, NONE, type Sources, sourcesOf, union, withIndex } from './sources.ts';

export interface RawLog {
  words: ArrayLike<number>;
  /** How many events the thread got to, if it was stopped before its end. */
  stoppedAfter?: number;
}

/** How a list of statements was left. `stopped` is the end of an unfinished thread's log. */
type Outcome = 'next' | 'break' | 'continue' | 'return' | 'stopped';

export function readEvents(launch: Launch, logs: RawLog[]): TraceEvent[] {
  const reader = new LogReader(launch);
  logs.forEach((log, thread) => reader.readThread(thread, log));
  return reader.events;
}

class LogReader {
  readonly events: TraceEvent[] = [];
  private readonly launch: Launch;
  private readonly addressings = new Map<MemoryPlace, Addressing>();
  private readonly locals: Sources[];
  private thread = 0;
  private words: ArrayLike<number> = [];
  private cursor = 0;
  private lastEvent = Infinity;
  /** The branch event that lets the present statement run, if there is one. */
  private condition = NONE;
  private returned = NO_SOURCES;
  private readonly openLoops: Position[] = [];

  constructor(launch: Launch) {
    this.launch = launch;
    this.locals = Array(launch.entry.localCount).fill(NO_SOURCES);
  }

  readThread(thread: number, { words, stoppedAfter = Infinity }: RawLog): void {
    this.thread = thread;
    this.words = words;
    this.cursor = 0;
    this.lastEvent = this.events.length + stoppedAfter;
    this.condition = NONE;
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
        return this.define(statement.local, this.sources(statement.value), statement.site);
      case 'assign':
        return this.assign(statement);
      case 'load':
        return this.load(statement);
      case 'store':
        return this.access(statement, this.sources(statement.value));
      case 'atomic':
        return this.atomic(statement);
      case 'call':
        return this.call(statement);
      case 'barrier':
      case 'mark':
        return void this.add(statement.site, NO_SOURCES, NONE);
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
        this.returned = statement.value ? this.sources(statement.value) : NO_SOURCES;
        return 'return';
      case 'break':
      case 'continue':
        return statement.kind;
      case 'declare':
    }
  }

  private sources(expression: Expression): Sources {
    return sourcesOf(expression, this.locals);
  }

  private withIndices(sources: Sources, { steps }: Place): Sources {
    for (const { part } of steps)
      if (typeof part !== 'number') sources = withIndex(sources, this.sources(part));
    return sources;
  }

  private take(): number {
    return this.words[this.cursor++];
  }

  /** Padding is not logged, and shows as zero. */
  private takeValue(site: number): number[] {
    const { fields } = this.launch.shape.sites[site];
    if (fields.length === 1) return [this.take()];
    const words: number[] = [];
    for (const { offset } of fields) {
      while (words.length < offset) words.push(0);
      words.push(this.take());
    }
    return words;
  }

  private add(
    site: number,
    { value, address, condition, copies }: Sources,
    words = this.takeValue(site),
  ): TraceEvent {
    if (this.events.length === LIMITS.events) throw tooMuchToTrace(this.launch.shape.sites[site]);
    const uses = { value, address, condition: union(this.condition, condition) };
    // Events of one shape keep the loops over them fast.
    const event: TraceEvent = { site, thread: this.thread, words, uses, copies, offset: undefined };
    this.events.push(event);
    return event;
  }

  private giveLatest(local: Local): void {
    this.locals[local.id] = fromEvent(this.events.length - 1);
  }

  private define(local: Local, sources: Sources, site?: number): void {
    this.locals[local.id] = sources;
    if (site === undefined) return;
    this.add(site, sources);
    this.giveLatest(local);
  }

  private assign({ place, value, site }: StatementOf<'assign'>): void {
    let sources = this.sources(value);
    if (place.steps.length > 0) {
      // As in a constructor, the first member gives the whole its identity.
      const before = this.locals[place.root.id];
      const first = place.steps.every(({ part }) => part === 0);
      sources = this.withIndices(merge(before, sources, (first ? sources : before).copies), place);
    }
    this.define(place.root, sources, site);
  }

  private load({ into, place, site }: StatementOf<'load'>): void {
    if (site === undefined) return this.define(into, this.withIndices(NO_SOURCES, place));
    this.access({ place, site }, NO_SOURCES);
    this.giveLatest(into);
  }

  private access(
    { place, site }: { place: MemoryPlace; site: number },
    sources: Sources,
    hasValue = true,
  ): void {
    if (!this.addressings.has(place)) this.addressings.set(place, addressingOf(this.launch, place));
    const { base, dimensions } = this.addressings.get(place)!;
    let offset = base;
    let outOfBounds: TraceEvent['outOfBounds'];
    for (const { stride, length, signed } of dimensions) {
      const index = this.take();
      if (index >= length) outOfBounds ??= { index: signed ? index | 0 : index, length };
      offset += index * stride;
    }
    const event = this.add(site, this.withIndices(sources, place), hasValue ? undefined : NONE);
    if (outOfBounds) event.outOfBounds = outOfBounds;
    else event.offset = offset;
  }

  private atomic(statement: StatementOf<'atomic'>): void {
    const { name, args, into, site } = statement;
    // Only a store passes its operand on: what the others give back is the cell's old value.
    const operands = args.map((arg) => this.sources(arg));
    this.access(
      statement,
      into ? operands.reduce((all, each) => merge(all, each), NO_SOURCES) : operands[0],
      false,
    );
    const event = this.events[this.events.length - 1];
    const atomic: TraceEvent['atomic'] = { wrote: args.length > 0 && !event.outOfBounds };
    if (args.length > 0) atomic.operand = this.take();
    if (into) atomic.old = this.take();
    if (into?.type.kind === 'struct') atomic.wrote = this.take() === 1;

    const { type } = this.launch.shape.sites[site].fields[0];
    const { old = 0, operand = 0 } = atomic;
    event.words = [atomic.wrote ? ATOMICS[name](fromWord(type, old), fromWord(type, operand)) >>> 0 : old];
    event.atomic = atomic;
    if (into) this.giveLatest(into);
  }

  private call({ into, body, site }: StatementOf<'call'>): Outcome {
    const outer = this.condition;
    const outcome = this.follow(body);
    if (this.stopped) return 'stopped';
    this.add(site, outcome === 'return' ? this.returned : NO_SOURCES);
    if (into) this.giveLatest(into);
    this.condition = outer;
    return 'next';
  }

  private decide({ test, site }: Decision): number {
    const [word] = this.add(site, merge(this.sources(test), NO_SOURCES)).words;
    if (word === undefined && this.openLoops.length > 0) throw loopCutShort(this.openLoops[0]);
    if (word === undefined)
      throw new Error(`The log of thread ${this.thread} ends in the middle of its path.`);
    return fromWord(this.launch.shape.sites[site].fields[0].type, word);
  }

  private select(statement: StatementOf<'select'>): void {
    const chosen = this.sources(this.decide(statement) ? statement.ifTrue : statement.ifFalse);
    const condition = union([this.events.length - 1], chosen.condition);
    this.define(statement.into, { ...chosen, condition });
  }

  private branch(statement: StatementOf<'if' | 'switch'>): Outcome {
    const outer = this.condition;
    const test = this.decide(statement);
    this.condition = [this.events.length - 1];
    let outcome: Outcome;
    if (statement.kind === 'if') {
      outcome = this.follow(test ? statement.ifTrue : statement.ifFalse);
    } else {
      outcome = this.follow(statement.clauses[clauseFor(statement.clauses, test)].body);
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
