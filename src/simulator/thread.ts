import { BUILTIN_INPUTS, type BuiltinInput } from '../wgsl/form.ts';
import type { Launch } from '../wgsl/launch.ts';
import type { Value } from '../wgsl/types.ts';

export interface Workgroup {
  id: number;
  threads: Thread[];
  /** How many of its threads are neither waiting nor done. */
  active: number;
  /** Barriers passed, by the kind of memory that they order. */
  barriers: { storage: number; workgroup: number };
}

export interface Thread {
  id: number;
  group: Workgroup;
  state: 'active' | 'waiting' | 'done';
  /** The instruction to run next. */
  next: number;
  locals: Value[];
  /** Its private and function arrays. */
  own: number[];
  /** The words that the recorder would log. */
  log: number[];
  events: number;
  /** For each loop, its turns in all, and how many of those came before it was last entered. */
  turns: number[];
  earlierTurns: number[];
}

function coordinates(index: number, [width, height]: number[]): number[] {
  return [index % width, Math.floor(index / width) % height, Math.floor(index / (width * height))];
}

export function createWorkgroup(
  { entry, workgroups, workgroupSize }: Launch,
  id: number,
  loops: number,
): Workgroup {
  const group: Workgroup = { id, threads: [], active: workgroupSize, barriers: { storage: 0, workgroup: 0 } };
  const groupAt = coordinates(id, workgroups);
  for (let index = 0; index < workgroupSize; index++) {
    const localAt = coordinates(index, entry.workgroupSize);
    const inputs: Record<BuiltinInput, Value> = {
      local_invocation_index: index,
      local_invocation_id: localAt,
      global_invocation_id: localAt.map((at, axis) => groupAt[axis] * entry.workgroupSize[axis] + at),
      workgroup_id: groupAt,
      num_workgroups: workgroups,
    };
    const locals: Value[] = Array(entry.localCount);
    for (const name of BUILTIN_INPUTS) locals[entry.inputs[name].id] = inputs[name];
    group.threads.push({
      id: id * workgroupSize + index,
      group,
      state: 'active',
      next: 0,
      locals,
      own: [],
      log: [],
      events: 0,
      turns: Array(loops).fill(0),
      earlierTurns: Array(loops).fill(0),
    });
  }
  return group;
}
