import { ABSENT, CONDITION, type EventLog, packUse } from '../trace/events.ts';
import { Column } from './column.ts';

/** Fills the columns of an `EventLog`, one event after another. */
export class LogBuilder {
  /** What is pushed here belongs to the latest event. */
  readonly words: Column;
  readonly outOfBounds: EventLog['outOfBounds'] = new Map();
  readonly atomics: EventLog['atomics'] = new Map();
  private readonly sites: Column;
  private readonly threads: Column;
  private readonly offsets: Column;
  private readonly copies: Column;
  private readonly wordStarts: Column;
  private readonly useStarts: Column;
  private readonly uses: Column;

  /** @param expected About how many events there will be. */
  constructor(expected: number) {
    this.words = new Column(expected);
    this.sites = new Column(expected);
    this.threads = new Column(expected);
    this.offsets = new Column(expected);
    this.copies = new Column(expected);
    this.wordStarts = new Column(expected);
    this.useStarts = new Column(expected);
    this.uses = new Column(2 * expected);
  }

  get length(): number {
    return this.sites.length;
  }

  /** Empties `uses`. `condition` is the branch event that let this one run. */
  add(site: number, thread: number, offset: number, copies: number, condition: number, uses: Column): void {
    this.sites.push(site);
    this.threads.push(thread);
    this.offsets.push(offset);
    this.copies.push(copies);
    this.wordStarts.push(this.words.length);
    this.useStarts.push(this.uses.length);
    const branch = packUse(condition, CONDITION);
    if (condition !== ABSENT) this.uses.push(branch);
    for (let at = 0; at < uses.length; at++)
      if (uses.numbers[at] !== branch) this.uses.push(uses.numbers[at]);
    uses.length = 0;
  }

  finish(): EventLog {
    this.wordStarts.push(this.words.length);
    this.useStarts.push(this.uses.length);
    return {
      length: this.length,
      sites: this.sites.filled(),
      threads: this.threads.filled(),
      offsets: this.offsets.filled(),
      copies: this.copies.filled(),
      wordStarts: this.wordStarts.filled(),
      words: new Uint32Array(this.words.filled()),
      useStarts: this.useStarts.filled(),
      uses: this.uses.filled(),
      outOfBounds: this.outOfBounds,
      atomics: this.atomics,
    };
  }
}
