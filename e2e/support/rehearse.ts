import { planRows } from '../../src/stage/history/rows.ts';
import { plainText } from '../../src/stage/sentence.ts';
import { runProgram } from '../../src/trace/run.ts';
import { Timeline } from '../../src/trace/timeline.ts';

/**
 * Does with one short input all that the page does, but with no screen. Works in Node and in a browser.
 * `inputs` maps each role to its numbers or its text. `source` rewrites the kernel's text.
 * A window of a long input takes `data`, `whole` and `window` in place of `inputs`.
 */
export async function rehearse(topic, model, place, executor) {
  const { algorithm: id, options: given, inputs = {}, source, data, whole, window } = place;
  const initial = Object.entries(topic.options).map(([name, option]) => [name, option.initial]);
  const options = { ...Object.fromEntries(initial), ...given };
  const roles = Object.entries(inputs).map(([role, input]) => [
    role,
    typeof input === 'string' ? { text: input } : { numbers: Float64Array.from(input) },
  ]);
  model = (await model.variant?.(options, id)) ?? model;
  const task = {
    algorithm: id,
    options,
    data: data ?? (await model.load(Object.fromEntries(roles), options, id)),
  };
  const job = {
    ...task,
    whole,
    origin: executor.origin,
    window: window ?? { start: 0, length: task.data.values.length },
  };

  const algorithm = topic.algorithms.find((candidate) => candidate.id === id);
  const program = algorithm.program(job);
  if (source) program.kernel = { ...program.kernel, source: source(program.kernel.source) };
  const trace = await runProgram(program, executor);
  const timeline = new Timeline(trace, algorithm.cut);
  const scene = { ...job, timeline };
  const outcome = algorithm.outcome(trace, job);
  return {
    trace,
    timeline,
    scene,
    outcome,
    verdict: model.check(outcome, task),
    sentences: () => timeline.steps.map((step) => plainText(algorithm.narrate(step, scene).sentence)),
    counts: () => algorithm.counts(timeline.steps.at(-1), scene),
    rows: () => planRows(timeline, algorithm.figure?.(scene) ?? {}),
  };
}
