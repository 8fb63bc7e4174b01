import { requestDevice } from '../../src/gpu/device.ts';
import { instrument } from '../../src/recorder/instrument.ts';
import { createRecorder, runPlain } from '../../src/recorder/recorder.ts';
import { firstDifference } from '../../src/self-test/teaching/difference.ts';
import { createSimulatorWorker } from '../../src/simulator/in-worker.ts';
import { createSimulator } from '../../src/simulator/simulator.ts';
import { programOf, sketchCase } from '../../src/simulator/test-programs.ts';
import { listEvents } from '../../src/trace/events.ts';
import { KernelError } from '../../src/trace/kernel-error.ts';
import { findFaults } from '../../src/trace/races.ts';
import { runProgram } from '../../src/trace/run.ts';
import { typeKernel } from '../../src/wgsl/kernel.ts';

export const device = await requestDevice();
export const recorder = createRecorder(device);
const simulatorWorker = createSimulatorWorker();
const executors = { recorder, simulator: createSimulator(), worker: simulatorWorker.executor() };

const listed = (buffers) =>
  Object.fromEntries(Object.entries(buffers).map(([name, words]) => [name, [...words]]));

/** What the compiler would print to the console about the instrumented text. */
async function warningsAbout(kernel) {
  const { code } = instrument(typeKernel(kernel).entries[0]);
  const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
  return messages.map(({ message }) => message);
}

async function runThreeWays(program) {
  const recorded = await runProgram(program, recorder);
  const simulated = await runProgram(program, executors.simulator);
  return {
    plain: listed(await runPlain(device, program)),
    recorded: listed(recorded.after),
    simulated: listed(simulated.after),
    difference: firstDifference(recorded, simulated),
    faults: findFaults(recorded),
    warnings: await warningsAbout(program.kernel),
  };
}

const BUFFERS = `@group(0) @binding(0) var<storage> data: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;`;

export function compareKernel(source, data, workgroups, uniforms) {
  return runThreeWays(
    programOf({
      kernel: { name: 'varied.wgsl', source, prelude: BUFFERS },
      buffers: { data: Uint32Array.from(data), out: new Uint32Array(128), spare: new Uint32Array(230) },
      dispatches: [{ kind: 'dispatch', entry: 'main', workgroups, uniforms }],
    }),
  );
}

export function compareSketch(sketch) {
  return runThreeWays(programOf(sketchCase(sketch)));
}

/** What one executor makes of a sketch: a summary of the trace, or its KernelError. */
export async function runSketch(executor, sketch) {
  try {
    const trace = await runProgram(programOf(sketchCase(sketch)), executors[executor]);
    return {
      origin: trace.origin,
      after: listed(trace.after),
      events: listEvents(trace.records[0].events),
      faults: findFaults(trace),
    };
  } catch (error) {
    if (!(error instanceof KernelError)) throw error;
    return { fault: error.fault, ...error.diagnostics[0] };
  }
}

/** How often a new recorder submits work for each of a few runs of one sketch. */
export async function countSubmissions(sketch, runs) {
  const counted = await requestDevice();
  const fresh = createRecorder(counted);
  const counts = [];
  const submit = counted.queue.submit.bind(counted.queue);
  counted.queue.submit = (work) => (counts[counts.length - 1]++, submit(work));
  while (counts.length < runs) {
    counts.push(0);
    await runProgram(programOf(sketchCase(sketch)), fresh);
  }
  counted.destroy();
  return counts;
}

/** A search that is cancelled, then the same search again. */
export async function searchInWorker(sketch) {
  const search = () => simulatorWorker.search(sketchCase(sketch), ({ out }) => out[0]);
  const cancelled = search().catch(({ name }) => name);
  simulatorWorker.cancel();
  return { cancelled: await cancelled, ...(await search()) };
}
