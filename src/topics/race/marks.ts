import type { ViewProps } from '../../stage/view.ts';

export function isCounterRacy(marks: ViewProps['marks']): boolean {
  return [...(marks ?? [])].some(([{ array }, mark]) => array.name === 'counter' && mark === 'fault');
}
