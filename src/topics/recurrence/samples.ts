import { generate, type GeneratorKind } from '../../data/generate.ts';
import type { Input } from '../model.ts';

const PEOPLE = 10_000;
const YEARS = 40;
const READINGS = 2 ** 20;

/** Numbers from 0 up to 1. Links name the samples, so the seeds never change. */
function shares(kind: GeneratorKind, length: number, seed: number): Float64Array {
  const drawn = generate({ kind, length: Math.max(length, 2 ** 17), type: 'u32', seed });
  return Float64Array.from(drawn.subarray(0, length), (level) => level / 1e6);
}

const floats = (numbers: Float64Array): Input => ({ numbers: numbers.map(Math.fround), type: 'f32' });

export const samples: Record<string, () => Input> = {
  deposits() {
    const thrift = shares('normal', PEOPLE, 1);
    const luck = shares('random', PEOPLE * YEARS, 2);
    return floats(luck.map((share, at) => Math.round(thrift[Math.floor(at / YEARS)] * 4000 * share)));
  },
  interest: () => floats(shares('normal', PEOPLE * YEARS, 3).map((share) => 0.8 + 0.48 * share)),
  balances: () => floats(shares('random', PEOPLE, 4).map((share) => Math.round(share * 20_000))),
  /** A 64th of each noisy reading of a level that wanders. */
  readings() {
    const noise = shares('random', READINGS, 5);
    let level = 50;
    return floats(
      shares('random', READINGS, 6).map(
        (drift, at) => ((level += (drift - 0.5) / 8) + 40 * (noise[at] - 0.5)) / 64,
      ),
    );
  },
};
