import { useEffect, useState } from 'react';
import { runPrediction } from './prediction.ts';

type Prediction = Awaited<ReturnType<typeof runPrediction>>;

/** Undefined while it runs. Give the component `key={address}`. */
export function usePrediction(address: string): Prediction | Error | undefined {
  const [prediction, setPrediction] = useState<Prediction | Error>();
  useEffect(() => void runPrediction(address).then(setPrediction, setPrediction), [address]);
  return prediction;
}
