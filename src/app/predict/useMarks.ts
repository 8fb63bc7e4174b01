import { useLayoutEffect } from 'react';
import type { Mark } from '../../stage/view.ts';
import type { Version } from '../../trace/cells.ts';
import { useWorkbenchStore } from '../workbench/context.ts';

/** Marks cells in the workbench's picture, and hides the arrows of steps to come, while a component shows. */
export function useMarks(marks: ReadonlyMap<Version, Mark>): void {
  const store = useWorkbenchStore();
  useLayoutEffect(() => {
    store.setState({ quizMarks: marks });
    return () => store.setState({ quizMarks: undefined });
  }, [store, marks]);
}

export function blanksFor(cells: Version[]): Map<Version, Mark> {
  return new Map(cells.map((cell) => [cell, 'blank']));
}
