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
import { ABSENT, type EventLog } from '../trace/events.ts';
import type { Site, TraceEvent } from '../trace/trace.ts';
import { ATOMICS, fromWord } from './arithmetic.ts';
import {
  clauseFor,
  type Decision,
  type Entry,
  type Local,
  type Loop,
  type MemoryPlace,
  type Statement,
  type StatementOf,
} from './form.ts';
import { addressingOf, type Launch } from './launch.ts';
import { LogBuilder } from './log-builder.ts';
import { LogReader, type RawLog } from './log-reader.ts';
import { fromLocal, merge, NO_SOURCES, type Sources, sourcesOf, withIndices } from './sources.ts';

/** How a statement was left, unless it was to the next. `stopped` is the end of an unfinished thread's log. */
type Exit = 'break' | 'continue' | 'return' | 'stopped' | undefined | void;

/** Reads the events of one statement. All that the text tells is worked out beforehand, and only once. */
type Follow = (log: LogReader) => Exit;

const followers = new WeakMap<Entry, Follow>();

export function readEvents(launch: Launch, logs: RawLog[]): EventLog {
  const { entry, shape } = launch;
  // One more local holds a function's result until its call takes it.
  const returned = entry.localCount;
  if (!followers.has(entry)) followers.set(entry, new Planner(shape.sites, returned).all(entry.body));
  const follow = followers.get(entry)!;
  const loggedWords = logs.reduce((sum, { words }) => sum + words.length, 0);
  const reader = new LogReader(launch, new LogBuilder(loggedWords, returned + 1));
  logs.forEach((log, thread) => {
    reader.open(thread, log);
    follow(reader);
    reader.close();
  });
  return reader.events.finish();
}

class Planner {
  private readonly sites: Site[];
  private readonly returned: number;
  private accessCount = 0;

  constructor(sites: Site[], returned: number) {
    this.sites = sites;
    this.returned = returned;
  }

  all(statements: Statement[]): Follow {
    const parts = statements.map((statement) => this.one(statement));
    return (log) => {
      for (let index = 0; !log.isStopped(); index++) {
        if (index === parts.length) return undefined;
        const exit = parts[index](log);
        if (exit !== undefined) return exit;
      }
      return 'stopped';
    };
  }

  private one(statement: Statement): Follow {
    switch (statement.kind) {
      case 'define':
        return this.define(statement.local, sourcesOf(statement.value), statement.site);
      case 'assign':
        return this.assign(statement);
      case 'load': {
        const { into, place, site } = statement;
        if (site === undefined) return this.define(into, withIndices(NO_SOURCES, place));
        return this.transfer(place, site, NO_SOURCES, into);
      }
      case 'store':
        return this.transfer(statement.place, statement.site, sourcesOf(statement.value));
      case 'atomic':
        return this.atomic(statement);
      case 'call':
        return this.call(statement);
      case 'barrier':
      case 'mark': {
        const { site } = statement;
        return (log) => log.add(site, NO_SOURCES);
      }
      case 'block':
        return this.all(statement.body);
      case 'select':
        return this.select(statement);
      case 'if': {
        const [ifTrue, ifFalse] = [this.all(statement.ifTrue), this.all(statement.ifFalse)];
        return this.branch(statement, (log, test) => (test ? ifTrue(log) : ifFalse(log)));
      }
      case 'switch':
        return this.switch(statement);
      case 'loop':
        return this.loop(statement);
      case 'return': {
        const sources = statement.value ? sourcesOf(statement.value) : NO_SOURCES;
        return (log) => (log.events.give(this.returned, sources, ABSENT), 'return');
      }
      case 'break':
        return () => 'break';
      case 'continue':
        return () => 'continue';
      case 'declare':
        return () => undefined;
    }
  }

  private define({ id }: Local, sources: Sources, site?: number): Follow {
    if (site === undefined) return (log) => log.events.give(id, sources, ABSENT);
    const { fields } = this.sites[site];
    return (log) => {
      log.add(site, sources);
      log.takeValue(fields);
      log.events.giveLatest(id);
    };
  }

  private assign({ place, value, site }: StatementOf<'assign'>): Follow {
    let sources = sourcesOf(value);
    if (place.steps.length > 0) {
      // As in a constructor, the first member gives the whole its identity.
      const before = fromLocal(place.root.id);
      const isFirst = place.steps.every(({ part }) => part === 0);
      sources = withIndices(merge([before, sources], (isFirst ? sources : before).copies), place);
    }
    return this.define(place.root, sources, site);
  }

  /** Its function says whether the access was within bounds. */
  private access(place: MemoryPlace, site: number, given: Sources): (log: LogReader) => boolean {
    const sources = withIndices(given, place);
    // Not by site: each call of a function may point it at another part of a variable.
    const id = this.accessCount++;
    return (log) => log.access(site, sources, (log.addressings[id] ??= addressingOf(log.launch, place)));
  }

  private transfer(place: MemoryPlace, site: number, sources: Sources, into?: Local): Follow {
    const access = this.access(place, site, sources);
    const { fields } = this.sites[site];
    return (log) => {
      access(log);
      log.takeValue(fields);
      if (into) log.events.giveLatest(into.id);
    };
  }

  private atomic({ name, args, into, place, site }: StatementOf<'atomic'>): Follow {
    // Only a store passes its operand on: what the others give back is the cell's old value.
    const access = this.access(place, site, into ? merge(args.map(sourcesOf)) : sourcesOf(args[0]));
    const { type } = this.sites[site].fields[0];
    return (log) => {
      const atomic: TraceEvent['atomic'] = { wrote: access(log) && args.length > 0 };
      if (args.length > 0) atomic.operand = log.take();
      if (into) atomic.old = log.take();
      if (into?.type.kind === 'struct') atomic.wrote = log.take() === 1;

      const { old = 0, operand = 0 } = atomic;
      const { events } = log;
      events.addWord(atomic.wrote ? ATOMICS[name](fromWord(type, old), fromWord(type, operand)) : old);
      events.atomics.set(events.length - 1, atomic);
      if (into) events.giveLatest(into.id);
    };
  }

  private call({ into, body, site }: StatementOf<'call'>): Follow {
    const follow = this.all(body);
    const result = fromLocal(this.returned);
    const { fields } = this.sites[site];
    return (log) => {
      const outer = log.condition;
      const exit = follow(log);
      if (log.isStopped()) return 'stopped';
      log.add(site, exit === 'return' ? result : NO_SOURCES);
      log.takeValue(fields);
      if (into) log.events.giveLatest(into.id);
      log.condition = outer;
      return undefined;
    };
  }

  private decision({ test, site }: Decision): (log: LogReader) => number {
    const sources = merge([sourcesOf(test)]);
    return (log) => log.decide(site, sources);
  }

  private select(statement: StatementOf<'select'>): Follow {
    const decide = this.decision(statement);
    const [ifTrue, ifFalse] = [sourcesOf(statement.ifTrue), sourcesOf(statement.ifFalse)];
    const { id } = statement.into;
    return (log) => log.events.give(id, decide(log) ? ifTrue : ifFalse, log.events.length - 1);
  }

  private branch(
    statement: StatementOf<'if' | 'switch'>,
    choose: (log: LogReader, test: number) => Exit,
  ): Follow {
    const decide = this.decision(statement);
    const { guards } = statement;
    return (log) => {
      const outer = log.condition;
      const test = decide(log);
      log.condition = log.events.length - 1;
      const exit = choose(log, test);
      if (!guards) log.condition = outer;
      return exit;
    };
  }

  private switch(statement: StatementOf<'switch'>): Follow {
    const { clauses, site } = statement;
    const { type } = this.sites[site].fields[0];
    const bodies = clauses.map(({ body }) => this.all(body));
    return this.branch(statement, (log, test) => {
      const exit = bodies[clauseFor(clauses, fromWord(type, test))](log);
      return exit === 'break' ? undefined : exit;
    });
  }

  private loop(loop: Loop): Follow {
    const [head, body, continuing] = [loop.head, loop.body, loop.continuing].map((part) => this.all(part));
    const breaks = loop.breakIf && this.decision(loop.breakIf);
    return (log) => {
      const { condition: outer, outermostLoop } = log;
      log.outermostLoop ??= loop.position;
      let exit: Exit;
      do {
        log.condition = outer;
        exit = head(log);
        const tested = log.condition;
        exit ??= body(log);
        if (exit === undefined || exit === 'continue') {
          log.condition = tested;
          exit = continuing(log);
        }
        if (exit === undefined && breaks?.(log)) exit = 'break';
      } while (exit === undefined);
      if (!loop.guards) log.condition = outer;
      log.outermostLoop = outermostLoop;
      return exit === 'break' ? undefined : exit;
    };
  }
}
