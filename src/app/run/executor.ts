import type { Executor } from '../../trace/program.ts';
import type { Place } from '../place/place.ts';
import { connect } from './device.ts';

export async function executorFor(place: Place): Promise<Executor> {
  const connection = await connect();
  if (!connection) throw new Error(`Without WebGPU, ${place.algorithm} cannot be recorded.`);
  return connection.recorder;
}
