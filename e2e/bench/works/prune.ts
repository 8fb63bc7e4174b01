import { randomWords, type Work } from '../kit.ts';

const CAP = 1000;

function zeroesExactly(count: number, values: Uint32Array, pruned: Uint32Array): boolean {
  let zeroed = 0;
  for (let index = 0; index < values.length; index++) {
    if (pruned[index] === 0) zeroed++;
    else if (pruned[index] !== values[index]) return false;
  }
  return zeroed === count;
}

/** Every value is below the threshold, which is the most contention for tickets. */
export const prune: Work = {
  name: 'prune',
  skews: ['ordered'],
  prepare(kit, n, kind) {
    const values = randomWords(n);
    const options = { input: kit.upload(values), threshold: 2 ** 32, cap: CAP, ordered: kind === 'ordered' };
    return kit.bothPaths((gpu) => {
      const [output, attempts] = [kit.allocate(n), kit.allocate(1)];
      return {
        record: (encoder) => gpu.encode.prune(encoder, { ...options, output, attempts }),
        async verify() {
          const pruned = await kit.read(output, n);
          const isInOrder = !options.ordered || pruned.lastIndexOf(0) < CAP;
          return (
            isInOrder &&
            zeroesExactly(Math.min(CAP, n), values, pruned) &&
            kit.holds(attempts, Uint32Array.of(n))
          );
        },
      };
    });
  },
};
