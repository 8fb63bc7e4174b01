import type { KernelShape, ThreadLog } from '../trace/trace.ts';
import { missedBarrier } from '../wgsl/errors.ts';

/** Firefox compiles a barrier in non-uniform control flow, and a trace of such a run would mean nothing. */
export function requireSameBarriers({ sites }: KernelShape, log: ThreadLog): void {
  const { workgroupSize, workgroupCount, events } = log;
  const passed = Array.from({ length: workgroupSize * workgroupCount }, (): number[] => []);
  for (const { site, thread } of events) if (sites[site].kind === 'barrier') passed[thread].push(site);

  passed.forEach((own, thread) => {
    const first = thread - (thread % workgroupSize);
    const at = passed[first].findIndex((site, index) => site !== own[index]);
    if (at >= 0) throw missedBarrier(sites[passed[first][at]], first, thread);
    if (own.length > passed[first].length)
      throw missedBarrier(sites[own[passed[first].length]], thread, first);
  });
}
