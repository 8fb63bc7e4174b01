import fc from 'fast-check';
import { createGpu } from '../../src/primitives/index.ts';
import { agreeOnForest } from '../../src/self-test/library/forest.ts';
import { graphOf } from '../support/forest-cases.ts';

const gpu = createGpu();

export async function forestOf(vertices, edges, arrayName = 'Float32Array') {
  const forest = await (await gpu).spanningForest(graphOf(vertices, edges, globalThis[arrayName]));
  return { edges: [...forest.edges], weight: forest.weight };
}

export async function refusalOf(vertices, edges, replaced = {}) {
  const graph = { ...graphOf(vertices, edges), ...replaced };
  return (await gpu).spanningForest(graph).then(
    () => 'accepted',
    (error) => error.message,
  );
}

export async function checkRandomGraphs(numRuns) {
  const odd = fc.constantFrom(-0, 1e-45, -1e-45, Infinity, -Infinity, 0xffffffff, 0x7fffffff);
  const weight = fc.oneof(fc.integer({ min: -2, max: 2 }), fc.integer(), fc.float({ noNaN: true }), odd);
  const graphs = fc.integer({ min: 1, max: 70 }).chain((vertices) => {
    const edge = fc.tuple(fc.nat(vertices - 1), fc.nat(vertices - 1), weight);
    const Weights = fc.constantFrom(Float32Array, Int32Array, Uint32Array);
    return fc.tuple(fc.constant(vertices), fc.array(edge, { maxLength: 120, size: 'max' }), Weights);
  });
  const property = fc.asyncProperty(graphs, async (parts) => agreeOnForest(await gpu, graphOf(...parts)));
  const details = await fc.check(property, { seed: 6, numRuns });
  return fc.defaultReportMessage(details) ?? `${details.numRuns} agree`;
}
