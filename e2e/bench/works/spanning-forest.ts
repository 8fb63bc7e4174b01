import { randomGraph } from '../../../src/benchmark/inputs.ts';
import { type Forest, type Graph, spanningForest as solveOnCpu } from '../../../src/cpu/forest.ts';
import { randomWords, type Trial, type Work } from '../kit.ts';

/** `n` edges. */
function graphOf(n: number, kind: string): Graph {
  const words = randomWords(n);
  const weights = new Float32Array(n).map((_, edge) => (kind === 'all equal' ? 1 : words[edge] / 2 ** 32));
  if (kind === 'one path') {
    const from = words.map((_, edge) => edge);
    return { vertices: n + 1, from, to: from.map((vertex) => vertex + 1), weights };
  }
  return randomGraph(weights);
}

/** Whole round trips, from arrays to arrays. The CPU takes a radix sort and union-find. */
export const spanningForest: Work = {
  name: 'spanning-forest',
  largest: { hardware: 22, software: 13 },
  skews: ['all equal', 'one path'],
  prepare(kit, n, kind) {
    const graph = graphOf(n, kind);
    const expected = solveOnCpu(graph).edges;
    const trial = (solve: () => Forest | Promise<Forest>): Trial => {
      let found: Uint32Array = new Uint32Array();
      return {
        run: async () => (found = (await solve()).edges),
        verify: () => found.length === expected.length && expected.every((edge, at) => edge === found[at]),
      };
    };
    return {
      upsweep: () => trial(() => kit.gpus.upsweep.spanningForest(graph)),
      cpu: () => trial(() => solveOnCpu(graph)),
    };
  },
};
