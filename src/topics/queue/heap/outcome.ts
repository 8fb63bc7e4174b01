import type { Values } from '../../../data/element.ts';
import type { Outcome } from '../../model.ts';

export function poppedOutcome(result: Values, thread: Uint32Array, dropped: number): Outcome {
  return { result, columns: { thread }, totals: { dropped } };
}
