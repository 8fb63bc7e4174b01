import { code, fault, plural, read, say, type Sentence, write } from '../../stage/sentence.ts';
import type { Version } from '../../trace/cells.ts';
import type { Step } from '../../trace/timeline.ts';
import { calculation, coverage, positionOf, type ScanScene, valueText } from './wording.ts';

/** Tells the steps in which a broken scan differs from a right one. */
export type BrokenTeller = (step: Step, scene: ScanScene, example: Version) => Sentence | undefined;

/** The first write of a step that rests on a read which passes the test, with that read. */
function findRead(
  { writes }: Step,
  { timeline }: ScanScene,
  test: (seen: Version) => boolean,
): [written: Version, seen: Version] | undefined {
  for (const written of writes) {
    const seen = timeline.operandsOf(written).find(test);
    if (seen) return [written, seen];
  }
}

const tellOneBarrier: BrokenTeller = (step, scene, example) => {
  if (step.phase !== 'Double') return undefined;
  const early = findRead(step, scene, (seen) => seen.step === step.index && seen.writer !== undefined);
  if (!early) {
    return say`Thread ${example.writer!.thread} gets ${calculation(example, scene)}. So far every read came before the write to its cell, but no barrier makes sure of that.`;
  }
  const [written, seen] = early;
  return say`Thread ${seen.writer!.thread} had already written this round’s ${fault(valueText(seen, scene))} when thread ${written.writer!.thread} read it: ${calculation(written, scene)}. A second barrier would keep the reads ahead of the writes.`;
};

const tellWrongBarrier: BrokenTeller = (step, scene, example) => {
  if (step.phase === 'Load')
    return say`The threads copy the input into ${code('sums')}, which here is a storage buffer.`;
  if (step.phase !== 'Double') return undefined;
  return say`Thread ${example.writer!.thread} gets ${calculation(example, scene)}. The threads do wait at ${code('workgroupBarrier()')}, but it ${fault('does not publish storage writes')}, so a GPU may give them an old value.`;
};

const tellOneDispatch: BrokenTeller = (step, scene, example) => {
  if (step.phase === 'Load') return say`Each workgroup copies its own tile into its own ${code('sums')}.`;
  if (step.phase === 'Scan tiles') {
    return say`Each tile is scanned alone, which is safe. Thread ${example.writer!.thread} gets ${calculation(example, scene)}, ${coverage(example, scene)}.`;
  }
  if (step.phase === 'Publish') {
    return say`Each workgroup writes its total, such as ${write(valueText(example, scene))}. They share a row here, but each gets there in its own time, and ${fault('none can wait for another')}.`;
  }
  if (step.phase !== 'Add back') return undefined;
  const early = findRead(step, scene, ({ array, writer }) => array.name === 'totals' && !writer);
  if (!early) {
    return say`${plural(step.writes.length, 'result takes', 'results take')} in the totals of earlier tiles. So far each was there in time, by luck: only the end of a dispatch makes sure of that.`;
  }
  const [written, seen] = early;
  return say`Thread ${written.writer!.thread} read ${read(valueText(seen, scene))} from ${code(`totals[${seen.index}]`)} ${fault('before that workgroup had written it')}, so result ${positionOf(written.index, scene)} is ${write(valueText(written, scene))}.`;
};

export const BROKEN_TELLERS: Record<string, BrokenTeller | undefined> = {
  'one-barrier': tellOneBarrier,
  'wrong-barrier': tellWrongBarrier,
  'one-dispatch': tellOneDispatch,
};
