import { recurrence } from '../../cpu/recurrence.ts';
import { count } from '../../data/element.ts';
import { toSeries } from '../../data/series.ts';
import { readNumbers, readValues, requireFinite } from '../inputs.ts';
import type { Data, Input, Inputs, Model, Outcome, Task } from '../model.ts';
import { checkAgainstF64 } from './accuracy.ts';
import { samples } from './samples.ts';

export type RecurrenceOptions = {
  tree: 'blelloch' | 'brent-kung' | 'hillis-steele';
  swap: boolean;
  span: 'all' | 'step';
  steps: number;
  shrink: boolean;
};

/** `values` is a. It and `b` hold the series one after another. */
export interface RecurrenceData extends Data {
  values: Float32Array;
  b: Float32Array;
  x0: Float32Array;
  steps: number;
  /** The series' ids, where a file gave some. */
  names?: string[];
}

export type RecurrenceTask = Task<RecurrenceOptions, RecurrenceData>;

export const MOST_CONSTANT = 2 ** 25;

export const LABELS = { a: 'Values a', b: 'Factors b', x0: 'Starts x0' };

export function recurrenceOutcome(result: Float32Array, { data }: RecurrenceTask): Outcome {
  const { values: a, b, x0, steps, names } = data;
  const numbered = (numberOf: (at: number) => number): Uint32Array =>
    new Uint32Array(result.length).map((_, at) => numberOf(at));
  const series = (x0.length > 1 || names) && { series: numbered((at) => Math.floor(at / steps)) };
  return {
    result,
    columns: { ...series, t: numbered((at) => (at % steps) + 1), a, b },
    ...(names && { names: { series: names } }),
  };
}

export const model: Model<RecurrenceOptions, RecurrenceData> = {
  samples,

  load(inputs, options) {
    const shaped = shapeSeries(inputs, options);
    const [a, b, x0] = (['a', 'b', 'x0'] as const).map((role) => {
      const { values, notes } = readValues({ numbers: shaped[role] }, 'f32', LABELS[role]);
      requireFinite(values, LABELS[role]);
      return { values: values as Float32Array, notes: notes.map((note) => `In ${role}, ${note}`) };
    });
    // That decimals such as 1.1 are rounded needs saying only once.
    const notes = [a, b, x0].flatMap((role) => role.notes);
    const slight = notes.filter((note) => note.includes('slightly'));
    return {
      values: a.values,
      b: options.shrink ? shrunk(b.values) : b.values,
      x0: x0.values,
      steps: shaped.steps,
      names: inputs.a && 'names' in inputs.a ? (inputs.a.names as string[]) : undefined,
      notes: notes.filter((note) => slight.indexOf(note) < 1),
    };
  },

  solve(task) {
    const { values: a, b, x0 } = task.data;
    return recurrenceOutcome(new Float32Array(recurrence({ a, b, x0 })), task);
  },

  check: ({ result }, { data }) => checkAgainstF64(result, data),
};

/** Gives each step its own a and b, and each series its own x0, also where one number stands for all. */
function shapeSeries(inputs: Inputs, options: RecurrenceOptions): ReturnType<typeof toSeries> {
  const [a, b, x0] = (['a', 'b', 'x0'] as const).map((role) => {
    const values = readNumbers(inputs[role], LABELS[role]);
    if (values.length === 0) {
      throw new Error(`${LABELS[role]}: there is no number yet. A single one stands for all.`);
    }
    return { name: role, values, missing: [], shape: shapeOf(inputs[role]) };
  });
  const longest = Math.max(a.values.length, b.values.length);
  const length = longest > 1 ? longest : options.steps * x0.values.length;
  if (length > MOST_CONSTANT && longest === 1) {
    throw new Error(
      `The series have ${count(length)} steps in all, and constants fill at most ${count(MOST_CONSTANT)}.`,
    );
  }
  for (const column of [a, b].filter(({ values }) => values.length === 1)) {
    column.values = new Float64Array(length).fill(column.values[0]);
    column.shape = undefined;
  }
  // As many starts as values: each series is one step long.
  const isOneStepEach = x0.values.length === length && [a, b].every(({ shape }) => (shape?.[1] ?? 1) === 1);
  const series = isOneStepEach ? { ...x0, values: x0.values.map((_, i) => i) } : undefined;
  return toSeries({ a, b, x0, series });
}

function shapeOf(input?: Input): number[] | undefined {
  return input && 'shape' in input ? input.shape : undefined;
}

function shrunk(factors: Float32Array): Float32Array {
  const largest = factors.reduce((most, factor) => Math.max(most, Math.abs(factor)), 1);
  return factors.map((factor) => factor / largest);
}
