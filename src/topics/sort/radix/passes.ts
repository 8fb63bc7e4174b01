import { max } from 'd3-array';
import type { Version } from '../../../trace/cells.ts';
import type { Timeline } from '../../../trace/timeline.ts';
import type { DispatchRecord } from '../../../trace/trace.ts';
import { cached } from '../../cached.ts';
import type { SortScene } from '../job.ts';
import { digitBitsOf } from './program.ts';

/** One key's way through a pass. */
export interface Move {
  from: Version;
  to: Version;
  thread: number;
  /** Its cell in `counts` and `starts`. */
  counter: number;
  digit: number;
}

/** One dispatch: three steps that sort by one digit. */
export interface Pass {
  /** Which digit, from 0 for the lowest. */
  place: number;
  countStep: number;
  scanStep: number;
  scatterStep: number;
  counts: Version[];
  starts: Version[];
  /** In the order of `from`. */
  moves: Move[];
}

/** What a radix sort's trace holds. */
export interface Passes {
  passes: Pass[];
  radix: number;
  threads: number;
  /** For each input position, its digits from the highest that is sorted down to the lowest of all. */
  digits: string[];
}

export const passesOf = cached((scene: SortScene) => readPasses(scene.timeline, digitBitsOf(scene)));

function readPasses(timeline: Timeline, digitBits: number): Passes {
  const radix = 2 ** digitBits;
  const scatters = timeline.steps.filter(({ phase }) => phase === 'Scatter');
  const passes = scatters.map(({ index: step, record }): Pass => {
    const { bind, uniforms, workgroupSize } = record as DispatchRecord;
    const moves: Move[] = [];
    for (const to of timeline.array(bind!.moved).row(step)) {
      const [from] = timeline.operandsOf(to);
      const start = timeline.sourcesOf(to).find(({ version }) => version.array.name === 'starts')!;
      const counter = start.version.index;
      const digit = Math.floor(counter / workgroupSize);
      moves[from.index] = { from, to, thread: to.writer!.thread, counter, digit };
    }
    return {
      place: uniforms!.shift[0] / digitBits,
      countStep: step - 2,
      scanStep: step - 1,
      scatterStep: step,
      counts: timeline.array('counts').row(step - 2),
      starts: timeline.array('starts').row(step - 1),
      moves,
    };
  });

  const { uniforms, workgroupSize: threads } = scatters[0].record as DispatchRecord;
  const length = max(passes, ({ place }) => place)! + 1;
  const digits = Array.from(timeline.trace.after.ranks, (rank) =>
    (rank - uniforms!.least[0]).toString(radix).toUpperCase().padStart(length, '0').slice(-length),
  );
  return { passes, radix, threads, digits };
}

export const digitName = (digit: number): string => digit.toString(16).toUpperCase();
