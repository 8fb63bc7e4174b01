import type { CellArray, Version } from './cells.ts';
import type { Memory, Touch } from './memory.ts';
import { hasEffect } from './steps.ts';
import type { DispatchRecord, KernelShape, TraceEvent } from './trace.ts';

/** Lays one dispatch's events onto the cells: the versions that each wrote, and those that each saw. */
export class Replay {
  /** Both go by position in the log. */
  readonly wrote: (Version[] | undefined)[];
  readonly saw: (Version[] | undefined)[];
  private readonly record: DispatchRecord;
  private readonly shape: KernelShape;
  private readonly memory: Memory;
  /** When each event happened. Only the simulator knows. */
  private readonly times?: Map<number, number>;

  constructor(record: DispatchRecord, shape: KernelShape, memory: Memory) {
    this.record = record;
    this.shape = shape;
    this.memory = memory;
    this.wrote = Array(record.events.length).fill(undefined);
    this.saw = this.wrote.slice();
    this.times = record.order && new Map(record.order.map((position, time) => [position, time]));
  }

  /** Applies one step's writes, and returns the version that stayed in each cell. */
  write(positions: number[], step: number): Version[] {
    const { record, times } = this;
    const ordered = times ? positions.toSorted((a, b) => times.get(a)! - times.get(b)!) : positions;
    const byCell = new Map<Version[], Version[]>();

    for (const position of ordered) {
      const event = record.events[position];
      const site = this.shape.sites[event.site];
      if (!hasEffect(event, site)) continue;
      const writer = { record, event: position, thread: event.thread, line: site.line };
      const versions = this.memory.touches(event, site, record).map(({ array, index, shift }) => {
        const history = array.history(index);
        const words = history.at(-1)!.words.map((word, i) => event.words[i - shift] ?? word);
        const version = array.append(index, words, step, writer);
        if (!byCell.get(history)?.push(version)) byCell.set(history, [version]);
        return version;
      });
      this.wrote[position] = versions;
    }
    return Array.from(byCell, ([history, versions]) => this.settle(history, versions));
  }

  /** Finds what each read of one step saw. Every step of the dispatch must have been written first. */
  read(positions: number[], step: number): Version[] {
    const seen = new Set<Version>();
    for (const position of positions) {
      const event = this.record.events[position];
      const site = this.shape.sites[event.site];
      if (site.kind === 'read' || event.atomic?.old !== undefined) {
        const touches = this.memory.touches(event, site, this.record);
        const versions = touches.map((touch) => this.versionSeen(touch, position, step));
        this.saw[position] = versions;
        for (const version of versions) seen.add(version);
      }
      this.passOnItems(position);
    }
    return [...seen];
  }

  private passOnItems(position: number): void {
    const versions = this.wrote[position];
    if (!versions) return;
    let origin = this.record.events[position].copies;
    while (origin !== undefined && !this.saw[origin]) origin = this.record.events[origin].copies;
    // An atomic returns a ticket, which is not an item that moves.
    if (origin === undefined || this.record.events[origin].atomic) return;
    const originals = this.saw[origin]!;
    versions.forEach((version, i) => (version.item = originals[i]?.item ?? version));
  }

  private versionSeen({ array, index, shift }: Touch, position: number, step: number): Version {
    const event = this.record.events[position];
    const history = array.history(index);
    const words = event.atomic ? [event.atomic.old!] : event.words;
    const expected = this.times
      ? this.latestBefore(history, position, step)
      : this.ownOrEarlier(array, index, position, step);
    if (fits(expected, words, shift)) return expected;

    // On a GPU only the value tells which other thread's write got there first.
    const couldPrecede = (version: Version): boolean =>
      !this.isBy(version, event.thread) || version.writer!.event < position;
    return history.findLast((version) => fits(version, words, shift) && couldPrecede(version)) ?? expected;
  }

  /** The thread's own last write in this step, or else what the cell held before the step. */
  private ownOrEarlier(array: CellArray, index: number, position: number, step: number): Version {
    const history = array.history(index);
    const { thread } = this.record.events[position];
    let place = array.placeAt(index, step);
    for (; history[place].step === step; place--) {
      if (this.isBy(history[place], thread) && history[place].writer!.event < position) break;
    }
    return history[place];
  }

  private isBy({ writer }: Version, thread: number): boolean {
    return writer?.record === this.record && writer.thread === thread;
  }

  private latestBefore(history: Version[], position: number, step: number): Version {
    const now = this.times!.get(position)!;
    let latest = history[0];
    let latestTime = -1;
    for (const version of history) {
      const isThisDispatch = version.writer?.record === this.record;
      const time = isThisDispatch ? this.times!.get(version.writer!.event)! : -1;
      if (time >= latestTime && time < now && (isThisDispatch || version.step < step)) {
        latest = version;
        latestTime = time;
      }
    }
    return latest;
  }

  /** Decides which of one step's writes to a cell stayed, and moves it to the end of the history. */
  private settle(history: Version[], versions: Version[]): Version {
    if (versions.length === 1) return versions[0];
    const lastOfEachThread = [
      ...new Map(versions.map((version) => [version.writer!.thread, version])).values(),
    ];
    if (lastOfEachThread.length === 1) return lastOfEachThread[0];

    const allAtomic = versions.every((version) => this.eventOf(version).atomic);
    const stayed = this.times
      ? versions.at(-1)!
      : ((allAtomic ? this.endOfChain(versions) : undefined) ?? this.leftInBuffer(lastOfEachThread));
    if (!allAtomic) {
      const { offset } = this.eventOf(stayed);
      stayed.rivals = lastOfEachThread.filter(
        (other) => other !== stayed && this.eventOf(other).offset === offset,
      );
    }
    history.push(...history.splice(history.indexOf(stayed), 1));
    this.mergeMembers(stayed, lastOfEachThread);
    return stayed;
  }

  /** Threads that wrote different members of one cell did not overwrite each other. */
  private mergeMembers(stayed: Version, versions: Version[]): void {
    if (new Set(versions.map((version) => this.eventOf(version).offset)).size === 1) return;
    const { words, values, value } = versions.reduce((a, b) => (a.writer!.event > b.writer!.event ? a : b));
    if (!this.times) Object.assign(stayed, { words, values, value });
  }

  /** The last atomic is the one whose result no other atomic got back. */
  private endOfChain(versions: Version[]): Version | undefined {
    const events = versions.map((version) => this.eventOf(version));
    if (events.some(({ atomic }) => atomic!.old === undefined)) return undefined;
    const balance = new Map<number, number>();
    for (const { words, atomic } of events) {
      balance.set(words[0], (balance.get(words[0]) ?? 0) + 1);
      balance.set(atomic!.old!, (balance.get(atomic!.old!) ?? 0) - 1);
    }
    return versions.find((_, i) => balance.get(events[i].words[0])! > 0);
  }

  private leftInBuffer(versions: Version[]): Version {
    const after = this.memory.wordsIn(this.record.after, versions[0].array, versions[0].index);
    return versions.findLast(({ words }) => words.join() === after?.join()) ?? versions.at(-1)!;
  }

  private eventOf(version: Version): TraceEvent {
    return this.record.events[version.writer!.event];
  }
}

/** Whether a cell's version agrees with the words that a read got, which begin at `shift` in the cell. */
function fits(version: Version, words: number[], shift: number): boolean {
  const end = Math.min(version.words.length, words.length + shift);
  for (let i = Math.max(0, shift); i < end; i++) if (version.words[i] !== words[i - shift]) return false;
  return true;
}
