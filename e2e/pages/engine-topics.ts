import fc from 'fast-check';
import { generate } from '../../src/data/generate.ts';
import { createSimulator } from '../../src/simulator/simulator.ts';
import { findFaults } from '../../src/trace/races.ts';
import { runProgram } from '../../src/trace/run.ts';
import { firstDifference, recorder } from './engine.ts';

const topics = import.meta.glob('../../src/topics/*/topic.ts', { import: 'topic' });
const models = import.meta.glob('../../src/topics/*/model.ts', { import: 'model' });

const SEEDS = [1, 2];
/** More values than this make a run slow, and show nothing new. */
const LONGEST = 64;

const topicOf = (id) => topics[`../../src/topics/${id}/topic.ts`]();

export async function algorithmsOf(id) {
  return (await topicOf(id)).algorithms.map((algorithm) => algorithm.id);
}

function inputOf(source, model) {
  if (source.kind === 'text') return { text: source.text };
  if (source.kind === 'sample') return model.samples[source.name]();
  const spec = { ...source.spec, length: Math.min(source.spec.length, LONGEST) };
  return { numbers: Float64Array.from(generate(spec)), type: spec.type };
}

const mapValues = (record, each) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, each(value)]));

/** The topic's presets, those made for this algorithm first. */
function* presetPlaces({ presets, options }, model, algorithm) {
  const isOwn = (preset) => Number(preset.algorithm === algorithm);
  for (const preset of presets.toSorted((a, b) => isOwn(b) - isOwn(a))) {
    yield {
      inputs: mapValues(preset.inputs, (source) => inputOf(source, model)),
      options: { ...mapValues(options, ({ initial }) => initial), ...preset.options },
    };
  }
}

/** Other options and values, of a ragged length or of the preset's own. A topic may refuse many of these. */
function seededPlaces(topic, preset, seed) {
  const anyOf = ({ kind, choices }, value) => {
    if (kind === 'choice') return fc.constantFrom(...Object.keys(choices));
    return kind === 'switch' ? fc.boolean() : fc.constant(value);
  };
  const options = Object.entries(topic.options).map(([name, each]) => [
    name,
    anyOf(each, preset.options[name]),
  ]);
  const spec = fc.record({
    kind: fc.constantFrom('random', 'sparse', 'few-distinct'),
    type: fc.constantFrom('u32', 'i32', 'f32'),
    length: fc.oneof(fc.integer({ min: 1, max: 40 }), fc.constant(preset.data.values.length)),
    seed: fc.nat(),
  });
  const drawn = fc.sample(fc.tuple(fc.record(Object.fromEntries(options)), spec), {
    seed,
    numRuns: 50,
    unbiased: true,
  });
  return [
    ...drawn.map(([options, spec]) => ({ options, inputs: { ...preset.inputs, values: inputOf({ spec }) } })),
    ...drawn.map(([options]) => ({ options, inputs: preset.inputs })),
  ];
}

/** The first of the places that the topic accepts and traces whole. */
function firstTask(topic, model, algorithm, places) {
  const refusals = [];
  for (const { inputs, options } of places) {
    try {
      const task = { algorithm, options, data: model.load(inputs, options, algorithm) };
      if (task.data.values.length <= topic.limits(task).whole) return { ...task, inputs };
    } catch (error) {
      refusals.push(error.message);
    }
  }
  throw new Error(`No input suits ${algorithm}. ${refusals[0] ?? 'All are too long.'}`);
}

/** Runs an algorithm on a preset and on seeded inputs. Where no cell is contended, WebGPU must do just the same. */
export async function compareAlgorithm(id, algorithm) {
  const topic = await topicOf(id);
  const model = await models[`../../src/topics/${id}/model.ts`]();
  const index = topic.algorithms.findIndex((each) => each.id === algorithm);
  const preset = firstTask(topic, model, algorithm, presetPlaces(topic, model, algorithm));
  const seeded = SEEDS.map((seed) =>
    firstTask(topic, model, algorithm, seededPlaces(topic, preset, 10 * index + seed)),
  );

  const runs = [];
  for (const { options, data } of [preset, ...seeded]) {
    const job = { algorithm, options, data, window: { start: 0, length: data.values.length } };
    const run = (executor) =>
      runProgram(topic.algorithms[index].program({ ...job, origin: executor.origin }), executor);
    const simulated = await run(createSimulator());
    const contended = simulated.records.some(({ picks }) => picks?.length > 0);
    runs.push({
      kernel: simulated.kernel.name,
      options,
      length: data.values.length,
      difference: contended ? null : firstDifference(await run(recorder), simulated),
      faults: findFaults(simulated).slice(0, 20),
    });
  }
  return runs;
}
