import { type JobId, JOBS } from '../../../benchmark/jobs.ts';
import { AXES, type AxisId } from '../../../benchmark/views/chart-layout.ts';
import type { Experiment } from '../../../benchmark/worker.ts';

export const VIEWS: Record<Experiment, { title: string; action: string }> = {
  sweep: { title: 'Sweep', action: 'Run sweep' },
  race: { title: 'Head to head', action: 'Run race' },
  questions: { title: 'Questions', action: 'Run questions' },
};

/** What the address holds. Limits stay out of it, since a link may be opened on a smaller machine. */
export interface Choices {
  view: Experiment;
  job: JobId;
  axis: AxisId;
}

const USUAL: Choices = { view: 'sweep', job: 'sort-pairs', axis: 'time' };
const KNOWN = { view: VIEWS, job: JOBS, axis: AXES };

export function readChoices(query: URLSearchParams): { choices: Choices; fault?: string } {
  const choices = { ...USUAL };
  let fault: string | undefined;
  for (const [name, known] of Object.entries(KNOWN)) {
    const given = query.get(name);
    if (given === null) continue;
    if (Object.hasOwn(known, given)) Object.assign(choices, { [name]: given });
    else fault = `There is no ${name} named "${given.slice(0, 60)}", so here is the usual one.`;
  }
  return { choices, fault };
}

export function goTo(choices: Choices): void {
  location.hash = `#/benchmark?${new URLSearchParams({ ...choices })}`;
}
