import type { KernelShape, ThreadLog } from '../trace/trace.ts';
import { missedBarrier } from '../wgsl/errors.ts';

/** Firefox compiles a barrier in non-uniform control flow, and a trace of such a run would mean nothing. */
export function requireSameBarriers({ sites }: KernelShape, log: ThreadLog): void {
  const { workgroupSize, workgroupCount, events } = log;
  const passed = Array.from({ length: workgroupSize * workgroupCount }, (): number[] => []);
  const isBarrier = sites.map(({ kind }) => kind === 'barrier');
  for (let position = 0; position < events.length; position++)
    if (isBarrier[events.sites[position]]) passed[events.threads[position]].push(events.sites[position]);

  passed.forEach((own, thread) => {
    const first = thread - (thread % workgroupSize);
    const at = passed[first].findIndex((site, index) => site !== own[index]);
    if (at >= 0) throw missedBarrier(sites[passed[first][at]], first, thread);
    if (own.length > passed[first].length)
      throw missedBarrier(sites[own[passed[first].length]], thread, first);
  });
}
