import { expose } from 'comlink';
import { type GeneratorSpec, generate } from '../../data/generate.ts';
import type { Data, Input, Model, Outcome, Task } from '../../topics/model.ts';

const models = import.meta.glob<Model>('../../topics/*/model.ts', { import: 'model' });
const modelOf = (topic: string): Promise<Model> => models[`../../topics/${topic}/model.ts`]();

async function modelFor(
  topic: string,
  { options, algorithm }: Omit<Task<unknown, Data>, 'data'>,
): Promise<Model> {
  const model = await modelOf(topic);
  return model.variant?.(options, algorithm) ?? model;
}

/** An input, or a recipe that is cheaper to send than its numbers. */
export type Recipe = Input | { spec: GeneratorSpec } | { sample: string };

async function prepare(topic: string, recipe: Recipe): Promise<Input> {
  if ('spec' in recipe) return { numbers: new Float64Array(generate(recipe.spec)), type: recipe.spec.type };
  if (!('sample' in recipe)) return recipe;
  const { samples = {} } = await modelOf(topic);
  const [name, ...settings] = recipe.sample.split(',');
  if (!Object.hasOwn(samples, name)) throw new Error(`There is no example named "${recipe.sample}".`);
  return samples[name](...settings.map(Number));
}

const api = {
  prepare,

  async load(topic: string, recipes: Record<string, Recipe>, options: unknown, algorithm: string) {
    const inputs: Record<string, Input> = {};
    for (const [role, recipe] of Object.entries(recipes)) inputs[role] = await prepare(topic, recipe);
    return (await modelFor(topic, { options, algorithm })).load(inputs, options, algorithm);
  },

  solve: async (topic: string, task: Task<unknown, Data>) => (await modelFor(topic, task)).solve(task),

  check: async (topic: string, outcome: Outcome, task: Task<unknown, Data>) =>
    (await modelFor(topic, task)).check(outcome, task),
};

export type ModelApi = typeof api;

expose(api);
