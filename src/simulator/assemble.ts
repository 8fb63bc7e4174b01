// Lays the typed form out as one list of instructions, so that a thread can be paused before any of them.
// The list keeps the order of the text, and only a loop jumps back. Lockstep relies on that.
import type { Position } from '../wgsl/errors.ts';
import {
  clauseFor,
  type Decision,
  type Local,
  type Loop,
  type Statement,
  type StatementOf,
} from '../wgsl/form.ts';
import type { Launch } from '../wgsl/launch.ts';
import { sizeOf } from '../wgsl/layout.ts';
import type { Value } from '../wgsl/types.ts';
import { accessInstruction, type SharedAccess } from './accesses.ts';
import { mapMemory, type MemoryMap } from './memory.ts';
import type { Thread } from './thread.ts';
import { codecOf, type Evaluate, evaluator, withPart } from './values.ts';

export interface Instruction {
  /** Gives the instruction to jump to, if it jumps. */
  run(thread: Thread, shared: Uint32Array): number | void;
  /** The site of the one event that it causes. */
  site?: number;
  access?: SharedAccess;
  /** The kind of memory that a barrier orders. */
  barrier?: 'storage' | 'workgroup';
  /** The loop whose turn it begins. */
  turnOf?: number;
  /** The loops around it, outermost first. */
  loops: number[];
}

export interface Code {
  launch: Launch;
  map: MemoryMap;
  instructions: Instruction[];
  loops: Position[];
}

interface Label {
  at: number;
}

interface Surroundings {
  break?: Label;
  continue?: Label;
  return: Label;
  result?: Local;
}

const nothing = (): void => {};
const newLabel = (): Label => ({ at: -1 });

export function assemble(launch: Launch): Code {
  const assembler = new Assembler(launch);
  assembler.routine(launch.entry.body);
  return assembler.code;
}

class Assembler {
  readonly code: Code;
  private enclosing: number[] = [];

  constructor(launch: Launch) {
    this.code = { launch, map: mapMemory(launch), instructions: [], loops: [] };
  }

  routine(body: Statement[], result?: Local): void {
    const end = newLabel();
    this.statements(body, { return: end, result });
    this.place(end);
  }

  // Every instruction has the same members, which keeps the machine's inner loop fast.
  private add({ run, site, access, barrier, turnOf }: Omit<Instruction, 'loops'>): void {
    this.code.instructions.push({ run, site, access, barrier, turnOf, loops: this.enclosing });
  }

  private place(label: Label): void {
    label.at = this.code.instructions.length;
  }

  private jump(label: Label): void {
    this.add({ run: () => label.at });
  }

  private set({ id, type }: Local, evaluate: Evaluate, site?: number): void {
    if (site === undefined) return this.add({ run: ({ locals }) => void (locals[id] = evaluate(locals)) });
    const codec = codecOf(type);
    this.add({ site, run: ({ locals, log }) => codec.log(log, (locals[id] = evaluate(locals))) });
  }

  private decide({ test, site }: Decision, then: (value: number, locals: Value[]) => number | void): void {
    const evaluate = evaluator(this.code.launch, test);
    this.add({
      site,
      run({ locals, log }) {
        const value = evaluate(locals) as number;
        log.push(value >>> 0);
        return then(value, locals);
      },
    });
  }

  private statements(statements: Statement[], around: Surroundings): void {
    for (const statement of statements) this.statement(statement, around);
  }

  private statement(statement: Statement, around: Surroundings): void {
    const { launch, map } = this.code;
    switch (statement.kind) {
      case 'define':
        return this.set(statement.local, evaluator(launch, statement.value), statement.site);
      case 'assign':
        return this.assign(statement);
      case 'declare': {
        const start = map.starts.get(statement.memory)!;
        const end = start + sizeOf(statement.memory.type);
        return this.add({ run: ({ own }) => void own.fill(0, start, end) });
      }
      case 'load':
      case 'store':
      case 'atomic':
        return this.add(accessInstruction(launch, map, statement));
      case 'call': {
        const { into, body, site } = statement;
        this.routine(body, into);
        return into ? this.set(into, evaluator(launch, into), site) : this.add({ run: nothing, site });
      }
      case 'barrier': {
        const barrier = statement.name === 'storageBarrier' ? 'storage' : 'workgroup';
        return this.add({ run: nothing, site: statement.site, barrier });
      }
      case 'mark':
        return this.add({ run: nothing, site: statement.site });
      case 'block':
        return this.statements(statement.body, around);
      case 'select': {
        const sides = [statement.ifFalse, statement.ifTrue].map((side) => evaluator(launch, side));
        const { id } = statement.into;
        return this.decide(statement, (test, locals) => void (locals[id] = sides[test](locals)));
      }
      case 'if':
        return this.branch(statement, [statement.ifTrue, statement.ifFalse], (test) => 1 - test, around);
      case 'switch': {
        const { clauses } = statement;
        const bodies = clauses.map(({ body }) => body);
        return this.branch(statement, bodies, (value) => clauseFor(clauses, value), around);
      }
      case 'loop':
        return this.loop(statement, around);
      case 'return':
        if (statement.value) this.set(around.result!, evaluator(launch, statement.value));
        return this.jump(around.return);
      case 'break':
      case 'continue':
        return this.jump(around[statement.kind]!);
    }
  }

  private assign({ place: { root, steps }, value, site }: StatementOf<'assign'>): void {
    const { launch } = this.code;
    const evaluate = evaluator(launch, value);
    if (steps.length === 0) return this.set(root, evaluate, site);
    const parts = steps.map(({ part }) => (typeof part === 'number' ? () => part : evaluator(launch, part)));
    const path = (locals: Value[]): number[] => parts.map((part) => part(locals) as number);
    this.set(root, (locals) => withPart(locals[root.id], path(locals), evaluate(locals)), site);
  }

  private branch(
    statement: StatementOf<'if' | 'switch'>,
    bodies: Statement[][],
    choose: (value: number) => number,
    around: Surroundings,
  ): void {
    const end = newLabel();
    const starts = bodies.map(newLabel);
    this.decide(statement, (value) => starts[choose(value)].at);
    bodies.forEach((body, index) => {
      if (index > 0) this.jump(end);
      this.place(starts[index]);
      this.statements(body, statement.kind === 'switch' ? { ...around, break: end } : around);
    });
    this.place(end);
  }

  private loop({ position, head, body, continuing, breakIf }: Loop, around: Surroundings): void {
    const number = this.code.loops.push(position) - 1;
    const [top, bottom, end] = [newLabel(), newLabel(), newLabel()];
    const inside = { ...around, break: end, continue: bottom };
    const outer = this.enclosing;
    this.add({ run: ({ turns, earlierTurns }) => void (earlierTurns[number] = turns[number]) });
    this.enclosing = [...outer, number];
    this.place(top);
    this.statements(head, inside);
    this.add({ run: ({ turns }) => void turns[number]++, turnOf: number });
    this.statements(body, inside);
    this.place(bottom);
    this.statements(continuing, inside);
    if (breakIf) this.decide(breakIf, (test) => (test ? end.at : undefined));
    this.jump(top);
    this.place(end);
    this.enclosing = outer;
  }
}
