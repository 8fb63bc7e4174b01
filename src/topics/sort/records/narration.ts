import { count } from '../../../data/element.ts';
import { plural, read, say, type Sentence, write } from '../../../stage/sentence.ts';
import type { Step } from '../../../trace/timeline.ts';
import { windowValues } from '../../programs.ts';
import type { Count, Narration } from '../../topic.ts';
import { keyFaces, nameOf } from '../faces.ts';
import { isDescending, type SortScene } from '../job.ts';
import { bytesUpTo, methodsOf, type Stop } from './methods.ts';
import { recordShape } from './program.ts';

export const TITLES = { repeated: 'Repeated keys', indexed: 'Index, then gather' };
const MOST_LISTED = 6;

export function narrateRecords(step: Step, scene: SortScene): Narration {
  const { repeated, indexed } = methodsOf(scene);
  const { width, point, points } = recordShape(scene);
  const part = point > 1 ? 'point' : 'value';
  const passes = repeated.length - 1;
  if (step.index === 0) {
    return {
      sentence: say`Each key owns ${plural(points, part)}, ${count(4 * width)} bytes in all, which must follow it, ${isDescending(scene) ? 'largest' : 'smallest'} key first. Two ways give the same order, and differ in how much they move.`,
    };
  }
  const stop = [...repeated, ...indexed].find((each) => each.step === step.index);
  if (!stop) {
    return {
      sentence: say`Both ways use one radix sort, with a pass for each byte that differs among the keys. Here that makes ${write(plural(passes, 'pass', 'passes'))}, and whatever travels with a key is moved in every pass.`,
    };
  }

  const isRepeated = repeated.includes(stop);
  const bytes = write(`${count(stop.bytes)} bytes`);
  const first = read(nameOf(keyFaces(windowValues(scene))[stop.held[0].record]));
  const records = scene.window.length;
  const sentences: Record<string, () => Sentence> = {
    repeat: () =>
      say`A plain sort knows nothing of records, so ${first} is written ${plural(points, 'time')}, once for each ${part}. That makes ${plural(records * points, 'item')} of ${plural(records, 'record')}, and moves ${bytes}.`,
    pair: () =>
      say`The other way leaves the ${part}s where they are. ${first} is paired with its index, ${write(0)}, which can find them later. That moves only ${bytes}.`,
    sort: () =>
      isRepeated
        ? say`Pass ${repeated.indexOf(stop)} of ${passes} carries every ${part} along, and moves ${bytes}. A record’s ${part}s share a key, so they stay together and in order only because the sort is stable.`
        : say`Pass ${indexed.indexOf(stop)} of ${passes} sorts ${plural(records, 'pair')} and moves ${bytes}, where the same pass with repeated keys moved ${read(count(repeated[indexed.indexOf(stop)].bytes))}. A pair is 8 bytes, however wide its record.`,
    gather: () => tellGather(stop, bytesUpTo(indexed), bytesUpTo(repeated)),
  };
  return { detail: TITLES[isRepeated ? 'repeated' : 'indexed'], sentence: sentences[stop.entry]() };
}

function tellGather({ held }: Stop, indexed: number, repeated: number): Sentence {
  const order = held.slice(0, MOST_LISTED).map(({ record }) => record);
  const comparison =
    repeated > indexed
      ? `${(repeated / indexed).toFixed(1)} times as many`
      : 'since so narrow a record is no heavier than its index';
  return say`The sorted indices ${read(order.join(' ') + (held.length > MOST_LISTED ? ' …' : ''))} say which record to fetch, so each moves just once. This way moved ${write(`${count(indexed)} bytes`)} in all. Repeated keys moved ${read(count(repeated))}, ${comparison}.`;
}

export function recordsCounts(step: Step, scene: SortScene): Count[] {
  const { repeated, indexed } = methodsOf(scene);
  return [
    { value: bytesUpTo(repeated, step.index), label: 'bytes, repeated keys' },
    { value: bytesUpTo(indexed, step.index), label: 'bytes, by index' },
  ];
}
