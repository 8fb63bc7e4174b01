import { code, fault, read, say, type Sentence, write } from '../../stage/sentence.ts';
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

/** The first write of the run that rests on a cell which its round had already changed. */
function firstEarlyRead(steps: Step[], scene: ScanScene): ReturnType<typeof findRead> {
  return steps
    .filter(({ phase }) => phase === 'Double')
    .map((step) => findRead(step, scene, (seen) => seen.step === step.index && seen.writer !== undefined))
    .find(Boolean);
}

const tellOneBarrier: BrokenTeller = (step, scene, example) => {
  if (step.phase === 'Store') {
    const early = firstEarlyRead(scene.timeline.steps, scene);
    return early
      ? say`The cells are written out as they stand. Since thread ${early[0].writer!.thread} read a cell that had already changed, some can ${fault('take in an input twice')}.`
      : say`The cells are written out. Every read came before the write to its cell, but ${fault('only by luck')}: nothing orders the two.`;
  }
  if (step.phase !== 'Double') return undefined;
  const early = firstEarlyRead([step], scene);
  if (!early) {
    return say`Thread ${example.writer!.thread} gets ${calculation(example, scene)}. In this round every read so far came before the write to its cell, but no barrier makes sure of that.`;
  }
  const [written, seen] = early;
  return say`Thread ${seen.writer!.thread} had already written this round’s ${fault(valueText(seen, scene))} when thread ${written.writer!.thread} read it: ${calculation(written, scene)}. A second barrier would keep the reads ahead of the writes.`;
};

const tellWrongBarrier: BrokenTeller = (step, scene, example) => {
  if (step.phase === 'Load')
    return say`The threads copy the input into ${code('sums')}, which here is a storage buffer.`;
  if (step.phase === 'Store') {
    return say`The cells are written out. Many GPUs get this right every time, but WGSL promises it only with ${code('storageBarrier()')}.`;
  }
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
  if (!findRead(step, scene, ({ array }) => array.name === 'totals')) {
    return say`The first tile needs no other tile’s total, so its results are safe. Any later tile must read ${code('totals')}, which may not be written yet.`;
  }
  if (!early) {
    return say`The later tiles take in the totals of those before them. So far each was there in time, by luck: only the end of a dispatch makes sure of that.`;
  }
  const [written, seen] = early;
  return say`Thread ${written.writer!.thread} read ${read(valueText(seen, scene))} from ${code(`totals[${seen.index}]`)} ${fault('before that workgroup had written it')}, so result ${positionOf(written.index, scene)} is ${write(valueText(written, scene))}.`;
};

export const BROKEN_TELLERS: Record<string, BrokenTeller | undefined> = {
  'one-barrier': tellOneBarrier,
  'wrong-barrier': tellWrongBarrier,
  'one-dispatch': tellOneDispatch,
};
