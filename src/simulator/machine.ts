import type { Buffers } from '../trace/program.ts';
import { missedBarrier, outOfTurns, type Position, tooMuchToTrace } from '../wgsl/errors.ts';
import { LIMITS, turnBudget } from '../wgsl/limits.ts';
import type { Code, Instruction } from './assemble.ts';
import { type Contended, ContentionWatch, isContended } from './contention.ts';
import { createShared, writtenBuffers } from './memory.ts';
import { createWorkgroup, type Thread, type Workgroup } from './thread.ts';

/** The threads and memory of one dispatch. It runs whichever thread it is told to. */
export class Machine {
  readonly code: Code;
  readonly groups: Workgroup[] = [];
  readonly threads: Thread[];
  readonly watch = new ContentionWatch();
  /** The thread of each event, in the order that they happened. */
  readonly history: number[] = [];
  /** Where in `history` the accesses to contended cells are. */
  readonly pickTimes: number[] = [];
  /** Threads that have just started or passed a barrier. The schedule takes them from here. */
  readonly woken: Thread[];
  /** Once one run of a loop has taken this many turns, the machine stops where it is. */
  patience = Infinity;
  spinning?: Position;

  private readonly contended: Contended | 'all';
  private readonly shared: Uint32Array;
  private readonly budget: number;
  private logged = 0;

  constructor(code: Code, contended: Contended | 'all') {
    const { launch, map, loops } = code;
    this.code = code;
    this.contended = contended;
    this.shared = createShared(launch, map);
    this.budget = turnBudget(launch.threads);
    this.threads = [];
    for (let id = 0; id < launch.workgroupCount; id++) {
      this.groups.push(createWorkgroup(launch, id, loops.length));
      this.threads.push(...this.groups[id].threads);
    }
    this.woken = [...this.threads];
  }

  get picks(): number[] {
    return this.pickTimes.map((time) => this.history[time]);
  }

  /** Says that the next event is an access to a contended cell. */
  notePick(): void {
    this.pickTimes.push(this.history.length);
  }

  buffers(): Buffers {
    return writtenBuffers(this.code.launch, this.code.map, this.shared);
  }

  /** Whether the thread's next instruction touches a contended cell. */
  needsPick(thread: Thread): boolean {
    const access = this.code.instructions[thread.next]?.access;
    return access !== undefined && (this.contended === 'all' || isContended(this.contended, thread, access));
  }

  /** Runs a thread until it needs a pick, waits or ends. Says whether it needs a pick. */
  runFreely(thread: Thread): boolean {
    while (!this.spinning) {
      if (this.needsPick(thread)) return true;
      if (!this.step(thread)) break;
    }
    return false;
  }

  /** Runs one instruction. Says whether the thread can go straight on. */
  step(thread: Thread): boolean {
    if (thread.next === this.code.instructions.length) return this.halt(thread, 'done');
    const instruction = this.code.instructions[thread.next];
    if (instruction.turnOf !== undefined && !this.mayTurn(thread, instruction, instruction.turnOf))
      return false;
    if (instruction.access) this.watch.see(thread, instruction.access);

    const logged = thread.log.length;
    thread.next = instruction.run(thread, this.shared) ?? thread.next + 1;
    if (instruction.site === undefined) return true;
    thread.events++;
    this.logged += thread.log.length - logged;
    if (this.history.push(thread.id) > LIMITS.events || this.logged > LIMITS.logWords) {
      throw tooMuchToTrace(this.busiestLoop(thread, instruction));
    }
    return instruction.barrier ? this.halt(thread, 'waiting') : true;
  }

  private mayTurn(thread: Thread, instruction: Instruction, loop: number): boolean {
    if (thread.turns[loop] === this.budget)
      throw outOfTurns(this.busiestLoop(thread, instruction), this.budget);
    if (thread.turns[loop] - thread.earlierTurns[loop] >= this.patience)
      this.spinning = this.code.loops[loop];
    return !this.spinning;
  }

  /** Of the loops around an instruction, the one that has gone on longest since it was entered. */
  private busiestLoop({ turns, earlierTurns }: Thread, { loops }: Instruction): Position {
    const [busiest] = loops.toSorted((a, b) => turns[b] - earlierTurns[b] - (turns[a] - earlierTurns[a]));
    return this.code.loops[busiest] ?? this.code.launch.entry.position;
  }

  private halt(thread: Thread, state: 'waiting' | 'done'): false {
    thread.state = state;
    if (--thread.group.active === 0) this.openBarrier(thread.group);
    return false;
  }

  private openBarrier(group: Workgroup): void {
    const waiting = group.threads.find(({ state }) => state === 'waiting');
    if (!waiting) return;
    const { barrier, site } = this.code.instructions[waiting.next - 1];
    const absent = group.threads.find(({ state, next }) => state !== 'waiting' || next !== waiting.next);
    if (absent) throw missedBarrier(this.code.launch.shape.sites[site!], waiting.id, absent.id);
    group.barriers[barrier!]++;
    group.active = group.threads.length;
    for (const thread of group.threads) thread.state = 'active';
    this.woken.push(...group.threads);
  }
}
