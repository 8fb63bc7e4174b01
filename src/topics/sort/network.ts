import type { ElementType, Values } from '../../data/element.ts';
import { comparatorsOf } from '../../stage/network/comparators.ts';
import type { Program } from '../../trace/program.ts';
import type { Step, Timeline } from '../../trace/timeline.ts';
import type { Trace } from '../../trace/trace.ts';
import { constants, paddedLength } from '../prelude.ts';
import type { Count } from '../topic.ts';
import { ITEM, packItems, unpackItems } from './items.ts';

/** The buffer that a network sorts in place. */
export const WIRES = 'items';

interface NetworkPlan {
  name: string;
  /** A kernel whose `main` sorts `items: array<Item>` in one workgroup. It may use `N` and `PADDED`. */
  source: string;
  keys: Values;
  /** WGSL that declares the type `Key` and `fn goes_before(a: Key, b: Key) -> bool`. */
  ordering: string;
}

export function networkProgram({ name, source, keys, ordering }: NetworkPlan): Program {
  const sizes = constants({ N: keys.length, PADDED: paddedLength(keys.length) });
  return {
    kernel: { name, source, prelude: [sizes, ITEM, ordering].join('\n') },
    buffers: { [WIRES]: packItems(keys) },
    *commands() {
      yield { kind: 'dispatch', entry: 'main', workgroups: 1 };
    },
  };
}

export function readNetwork({ after }: Trace, type: ElementType): { keys: Values; order: Uint32Array } {
  return unpackItems(after[WIRES], type);
}

export function networkCounts(step: Step, { timeline }: { timeline: Timeline }): Count[] {
  const rounds = timeline.steps.map((each) => comparatorsOf(timeline, timeline.array(WIRES), each));
  const soFar = rounds.slice(0, step.index + 1).flat();
  return [
    { value: soFar.length, label: `of ${rounds.flat().length.toLocaleString('en')} compared` },
    { value: soFar.filter(({ swapped }) => swapped).length, label: 'swapped' },
    { value: rounds.filter(({ length }) => length > 0).length, label: 'rounds deep' },
  ];
}
