// Innermost first. Running out of memory also invalidates later commands, so it is the cause to report.
const CAUSES: [GPUErrorFilter, string][] = [
  ['out-of-memory', 'The GPU ran out of memory'],
  ['internal', 'The GPU driver failed'],
  ['validation', 'The GPU rejected the work'],
];

/** Not the fault of the input, so the same work may succeed later. */
export class GpuError extends Error {}

export interface Watched<T> {
  value: T;
  /** What WebGPU objected to, if anything. Never rejects. */
  failure: Promise<Error | undefined>;
}

/**
 * Runs `work` inside error scopes. Scopes are one stack for the whole device, so `work` must not be
 * async: another caller's errors would land in them.
 */
export function watchErrors<T>(device: GPUDevice, work: () => T): Watched<T> {
  for (const [filter] of CAUSES.toReversed()) device.pushErrorScope(filter);
  let value: T;
  let failure: Watched<T>['failure'];
  try {
    value = work();
  } finally {
    failure = popScopes(device);
  }
  return { value, failure };
}

/** Firefox rejects work on a lost device, and tells of the loss only when it next answers for the queue. */
async function requireNotLost(device: GPUDevice): Promise<void> {
  const roundTrip = (): Promise<undefined> => device.queue.onSubmittedWorkDone();
  const loss = await Promise.race([device.lost, roundTrip().then(roundTrip)]);
  if (loss) throw new Error(loss.message);
}

async function popScopes(device: GPUDevice): Promise<Error | undefined> {
  try {
    const errors = await Promise.all(CAUSES.map(() => device.popErrorScope()));
    const first = errors.findIndex(Boolean);
    if (first < 0) return undefined;
    await requireNotLost(device);
    return new GpuError(`${CAUSES[first][1]}: ${errors[first]?.message}`);
  } catch (cause) {
    return new GpuError('The GPU device was lost.', { cause });
  }
}

/** Runs synchronous `work` at once, and rejects if WebGPU objected to any of it. */
export async function checked<T>(device: GPUDevice, work: () => T): Promise<T> {
  const { value, failure } = watchErrors(device, work);
  const error = await failure;
  if (error) throw error;
  return value;
}
