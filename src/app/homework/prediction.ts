import { readAddress, splitAddress } from '../place/address.ts';
import { completePlace } from '../place/place.ts';
import { findQuestion, type Question } from '../predict/question.ts';
import { type Run, runPlace } from '../run/run.ts';
import { loadTopic } from '../shell/routes.ts';
import { refuseOwnCode } from './built-in.ts';

/** Runs on the simulator, whose order of threads is the same for every student and for the lecturer. */
export async function runPrediction(address: string): Promise<{ run: Run; question: Question }> {
  const { route, query } = splitAddress(address);
  const topic = await loadTopic(route);
  const place = completePlace(topic, readAddress(route, query));
  refuseOwnCode(topic, place);
  const { schedule = 'round-robin' } = place.extras;
  const run = await runPlace(topic, { ...place, extras: { schedule } });
  const question = findQuestion(run, place.step);
  if (!question) throw new Error(`${run.algorithm.title} has nothing to predict from step ${place.step} on.`);
  return { run, question };
}
