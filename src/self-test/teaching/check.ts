import type { Model, Verdict } from '../../topics/model.ts';
import type { Topic } from '../../topics/topic.ts';
import type { Executor } from '../../trace/program.ts';
import { findFaults } from '../../trace/races.ts';
import { runProgram } from '../../trace/run.ts';
import type { Trace } from '../../trace/trace.ts';
import { expectTrue } from '../library/check.ts';
import { firstDifference } from './difference.ts';
import { type Accepted, type Subject, tasksFor } from './tasks.ts';

/** The teaching kernels that race on purpose. */
const PLANTED = ['plain-counter.wgsl', 'one-barrier.wgsl', 'wrong-barrier.wgsl', 'one-dispatch.wgsl'];
/** The kernels and switches that cause no race, yet are there to give a wrong result. */
const UNSOUND = [
  'check-then-add.wgsl',
  'closed-form.wgsl',
  'multiply-then-add.wgsl',
  'global-lock.wgsl',
  'swap',
];

// The blank kernel is the user's own, and has no result to be held to.
const topics = import.meta.glob<Topic>(['../../topics/*/topic.ts', '!**/blank/*'], { import: 'topic' });
const models = import.meta.glob<Model>('../../topics/*/model.ts', { import: 'model' });

export const TEACHING_TOPICS = Object.keys(topics).map((path) => path.split('/').at(-2)!);

export async function loadTeachingTopic(id: string): Promise<Omit<Subject, 'algorithm'>> {
  const [topic, model] = await Promise.all([
    topics[`../../topics/${id}/topic.ts`](),
    models[`../../topics/${id}/model.ts`](),
  ]);
  return { topic, model };
}

interface Trial {
  task: Accepted;
  recorded: Trace;
  simulated: Trace;
  verdict: Verdict;
}

export interface Executors {
  recorder: Executor;
  simulator: Executor;
}

async function runTrial({ topic }: Subject, task: Accepted, on: Executors): Promise<Trial> {
  const algorithm = topic.algorithms.find(({ id }) => id === task.algorithm)!;
  const job = { ...task, window: { start: 0, length: task.data.values.length } };
  // With no origin in the job, both get the same program, and never one that may not end.
  const [recorded, simulated] = await Promise.all(
    [on.recorder, on.simulator].map((executor) => runProgram(algorithm.program(job), executor)),
  );
  return { task, recorded, simulated, verdict: task.model.check(algorithm.outcome(recorded, job), task) };
}

function complaintAbout({ task, recorded, simulated, verdict }: Trial): string | undefined {
  const isSound = !UNSOUND.some((name) => name === recorded.kernel.name || task.options[name] === true);
  if (isSound && !verdict.ok && verdict.label !== 'order lost') {
    return [`The result is wrong: ${verdict.label}.`, ...verdict.notes].join(' ');
  }
  const [fault] = [recorded, simulated].flatMap(findFaults);
  if (fault) return `The kernel has a fault: ${JSON.stringify(fault)}.`;
  const difference = firstDifference(recorded, simulated);
  if (difference) return `WebGPU and the simulator differ in ${JSON.stringify(difference)}.`;
}

const showsRace = (trace: Trace): boolean => findFaults(trace).some(({ kind }) => kind === 'race');

/**
 * Rejects unless WebGPU gives the CPU's result and the simulator's trace, with no race, on a preset and on
 * seeded inputs. A kernel that races on purpose must have its race found by both executors instead.
 */
export async function checkAlgorithm(subject: Subject, on: Executors, seededCount: number): Promise<void> {
  expectTrue(on.recorder.origin !== 'simulator', 'The kernels would not run on WebGPU.');
  const trials: Trial[] = [];
  for (const task of await tasksFor(subject, seededCount)) trials.push(await runTrial(subject, task, on));

  if (PLANTED.includes(trials[0].recorded.kernel.name)) {
    const isFound = trials.some(({ recorded, simulated }) => showsRace(recorded) && showsRace(simulated));
    return expectTrue(isFound, 'The race that is planted in this kernel was not found.');
  }
  for (const trial of trials) {
    const { data, options } = trial.task;
    const complaint = complaintAbout(trial);
    if (complaint) throw new Error(`${complaint} Values ${data.values}, options ${JSON.stringify(options)}.`);
  }
}
