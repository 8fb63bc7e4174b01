import fc from 'fast-check';
import { generate } from '../../src/data/generate.ts';
import { createSimulator } from '../../src/simulator/simulator.ts';
import { findFaults } from '../../src/trace/races.ts';
import { rehearse } from '../support/rehearse.ts';
import { firstDifference, recorder } from './engine.ts';

const topics = import.meta.glob('../../src/topics/*/topic.ts', { import: 'topic' });
const models = import.meta.glob('../../src/topics/*/model.ts', { import: 'model' });

/** More values than this make a run slow, and show nothing new. */
const LONGEST = 64;

const topicOf = (id) => topics[`../../src/topics/${id}/topic.ts`]();
const modelOf = (id) => models[`../../src/topics/${id}/model.ts`]();

export async function algorithmsOf(id) {
  return (await topicOf(id)).algorithms.map((algorithm) => algorithm.id);
}

function inputOf(source, model) {
  if (source.kind === 'text') return { text: source.text };
  if (source.kind === 'sample') {
    const [name, ...settings] = source.name.split(',');
    return model.samples[name](...settings.map(Number));
  }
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

/** Edges from each of eight vertices to others, with seeded weights. */
function seededGraph({ seed }) {
  const weights = generate({ kind: 'random', type: 'u32', length: 14, seed });
  return {
    text: Array.from(weights, (weight, i) => `${i % 8} ${(i + 1 + (i >> 3)) % 8} ${weight + 1}`).join('\n'),
  };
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
    ...drawn.map(([options, spec]) => {
      const [role] = topic.roles(options, preset.algorithm);
      const input = role.kind === 'graph' ? seededGraph(spec) : inputOf({ spec });
      return { options, inputs: { ...preset.inputs, [role.id]: input } };
    }),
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

/** Runs an algorithm on both executors, on a preset and on `count` seeded inputs. */
export async function compareAlgorithm(id, algorithm, count) {
  const [topic, model] = await Promise.all([topicOf(id), modelOf(id)]);
  const index = topic.algorithms.findIndex((each) => each.id === algorithm);
  const preset = firstTask(topic, model, algorithm, presetPlaces(topic, model, algorithm));
  const seeded = Array.from({ length: count }, (_, run) =>
    firstTask(topic, model, algorithm, seededPlaces(topic, preset, 100 * index + run)),
  );

  const runs = [];
  for (const { options, data } of [preset, ...seeded]) {
    // The simulator must run the GPU's kernel, where a topic has an endless one for the simulator alone.
    const simulator = { ...createSimulator(), origin: recorder.origin };
    const simulated = await rehearse(topic, model, { algorithm, options, data }, simulator);
    const { trace, verdict } = await rehearse(topic, model, { algorithm, options, data }, recorder);
    runs.push({
      kernel: trace.kernel.name,
      options,
      input: `${algorithm} of ${data.values} with ${JSON.stringify(options)}`,
      verdict: verdict.ok ? 'right' : verdict.label,
      difference: firstDifference(trace, simulated.trace),
      faults: [trace, simulated.trace].map((each) => findFaults(each).slice(0, 20)),
    });
  }
  return runs;
}

/** The arrows of one step, as `from→to` columns, after one replacement in the kernel's text. */
export async function arrowsOf(step, before, after) {
  const source = (text) => text.replace(before, after);
  const place = { algorithm: 'hillis-steele', inputs: { values: [3, 1, 7, 5] }, source };
  const { rows } = await rehearse(await topicOf('scan'), await modelOf('scan'), place, recorder);
  return rows()
    .filter((row) => row.step === step)
    .flatMap(({ arrows }) => arrows.map(({ from, to }) => `${from.column}→${to.column}`));
}
