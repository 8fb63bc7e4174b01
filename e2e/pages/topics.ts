import fc from 'fast-check';
import { requestDevice } from '../../src/gpu/device.ts';
import { createRecorder } from '../../src/recorder/recorder.ts';
import { createSimulator } from '../../src/simulator/simulator.ts';
import { model as compactModel } from '../../src/topics/compact/model.ts';
import { topic as compact } from '../../src/topics/compact/topic.ts';
import { model as scanModel } from '../../src/topics/scan/model.ts';
import { topic as scan } from '../../src/topics/scan/topic.ts';
import { compactCases } from '../support/compact-cases.ts';
import { rehearse } from '../support/rehearse.ts';
import { scanCases } from '../support/scan-cases.ts';

const TOPICS = {
  scan: [scan, scanModel, scanCases],
  compact: [compact, compactModel, compactCases],
};

const recorder = requestDevice().then(createRecorder);

function eventsOf({ trace }, withWords) {
  const events = trace.records.flatMap((record) => record.events);
  return JSON.stringify(events.map((event) => ({ ...event, words: withWords ? event.words : null })));
}

/** Runs seeded cases on WebGPU and on the simulator. Floats may differ in their last bits. */
export async function seededRuns(topicId, algorithm, seed, numRuns) {
  const [topic, model, cases] = TOPICS[topicId];
  const runs = [];
  for (const given of fc.sample(cases, { seed, numRuns })) {
    const place = { algorithm, ...given };
    const recorded = await rehearse(topic, model, place, await recorder);
    const simulated = await rehearse(topic, model, place, createSimulator());
    const isExact = given.options.type !== 'f32';
    const isSameTrace = eventsOf(recorded, isExact) === eventsOf(simulated, isExact);
    runs.push({ place: fc.stringify(place), label: recorded.verdict.label, isSameTrace });
  }
  return runs;
}

/** The arrows of one step, as `from→to` columns, after one replacement in the kernel's text. */
export async function arrowsOf(step, before, after) {
  const source = (text) => text.replace(before, after);
  const place = { algorithm: 'hillis-steele', inputs: { values: [3, 1, 7, 5] }, source };
  const { rows } = await rehearse(scan, scanModel, place, await recorder);
  return rows()
    .filter((row) => row.step === step)
    .flatMap(({ arrows }) => arrows.map(({ from, to }) => `${from.column}→${to.column}`));
}
