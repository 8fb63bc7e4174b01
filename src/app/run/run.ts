import type { Algorithm, Job, Scene, Topic, Window } from '../../topics/topic.ts';
import { findFaults } from '../../trace/races.ts';
import { runProgram } from '../../trace/run.ts';
import { Timeline } from '../../trace/timeline.ts';
import type { Finding } from '../findings/finding.ts';
import type { Place } from '../place/place.ts';
import { executorFor } from './executor.ts';
import { models } from './models.ts';
import { type Answer, solve, type Solved } from './solve.ts';
import { isUnfinished, NOT_FINISHED, qualify } from './verdicts.ts';

/** Everything that the page shows for one place. */
export interface Run extends Answer {
  topic: Topic;
  algorithm: Algorithm;
  place: Place;
  scene: Scene;
  solved: Solved;
  findings: Finding[];
}

const FIRST_WINDOW = 16;

/** @param previous Its input and whole result are reused if only the window or the kernel has changed. */
export async function runPlace(
  topic: Topic,
  place: Place,
  signal?: AbortSignal,
  previous?: Run,
): Promise<Run> {
  const solved = previous && hasSameTask(previous.place, place) ? previous.solved : await solve(topic, place);
  signal?.throwIfAborted();

  const algorithm = topic.algorithms.find(({ id }) => id === place.algorithm)!;
  const executor = await executorFor(place);
  const job: Job = {
    ...solved.task,
    window: windowOf(topic, solved, place),
    whole: solved.whole?.outcome,
    origin: executor.origin,
  };
  const trace = await runProgram(algorithm.program(job), executor, signal);
  signal?.throwIfAborted();

  const scene = { ...job, timeline: new Timeline(trace, algorithm.cut) };
  const findings = await faultsOf(scene.timeline);
  const answer = solved.whole ?? (await check(topic, algorithm, scene, solved, findings));
  return { ...answer, topic, algorithm, place, scene, solved, findings };
}

async function faultsOf(timeline: Timeline): Promise<Finding[]> {
  const faults = findFaults(timeline.trace);
  return faults.length > 0 ? (await import('../findings/faults.ts')).describeFaults(faults, timeline) : [];
}

function hasSameTask(a: Place, b: Place): boolean {
  return a.algorithm === b.algorithm && a.options === b.options && a.inputs === b.inputs;
}

function windowOf(topic: Topic, { task, whole }: Solved, place: Place): Window {
  const total = task.data.values.length;
  if (!whole) return { start: 0, length: total };
  const { window, firstWindow = FIRST_WINDOW } = topic.limits(task);
  const length = Math.min(place.window?.length ?? firstWindow, window, total);
  return { start: Math.min(place.window?.start ?? 0, total - length), length };
}

async function check(
  topic: Topic,
  algorithm: Algorithm,
  scene: Scene,
  { task }: Solved,
  findings: Finding[],
): Promise<Answer> {
  const { trace } = scene.timeline;
  const outcome = algorithm.outcome(trace, scene);
  const verdict = isUnfinished(trace)
    ? NOT_FINISHED
    : qualify(await models.check(topic.id, outcome, task), findings);
  return { outcome, verdict, by: 'trace' };
}
