import { createStorage, readBack, upload } from '../gpu/buffers.ts';
import { watchErrors } from '../gpu/errors.ts';
import type { Context } from './context.ts';
import { ARRAYS, capacityOf, checkFits, type Values, type ValueType, type View } from './views.ts';

/** An array of the same type as `T` in memory of its own. */
export type Like<T extends Values> = T extends Uint32Array
  ? Uint32Array<ArrayBuffer>
  : T extends Int32Array
    ? Int32Array<ArrayBuffer>
    : Float32Array<ArrayBuffer>;

const TYPES: Record<string, ValueType> = { Uint32Array: 'u32', Int32Array: 'i32', Float32Array: 'f32' };

// By tag, since `instanceof` fails for an array from another frame.
function kindOf(values: unknown): string {
  return Object.prototype.toString.call(values).slice('[object '.length, -1);
}

export function typeOf(name: string, values: Values): ValueType {
  const type = TYPES[kindOf(values)];
  if (!type) {
    throw new TypeError(`${name} must be a Uint32Array, Int32Array or Float32Array, not ${kindOf(values)}.`);
  }
  return type;
}

/** WGSL leaves arithmetic on NaN and infinity undefined. */
export function checkFinite(name: string, values: Values): void {
  if (typeOf(name, values) !== 'f32') return;
  for (let index = 0; index < values.length; index++) {
    if (!Number.isFinite(values[index])) {
      throw new RangeError(`${name}[${index}] is ${values[index]}, but arithmetic needs finite values.`);
    }
  }
}

/** The buffers and errors of one call on arrays. Nothing can be read once any step has failed. */
export class Call {
  #context: Context;
  #buffers: GPUBuffer[] = [];
  #failures: Promise<Error | undefined>[] = [];

  constructor(context: Context) {
    this.#context = context;
  }

  upload(name: string, values: Values): View {
    const type = typeOf(name, values);
    return this.#own(name, type, values.length, (device) => upload(device, values, name));
  }

  /** A view of zeros. */
  allocate(name: string, type: ValueType, length: number): View {
    return this.#own(name, type, length, (device) => createStorage(device, length * 4, name));
  }

  submit(record: (encoder: GPUCommandEncoder) => unknown): void {
    this.#watch((device) => {
      const encoder = device.createCommandEncoder();
      record(encoder);
      device.queue.submit([encoder.finish()]);
    });
  }

  /** The first `length` values of a view, after all that was submitted. */
  async read<T extends Values = Uint32Array>(view: View, length = capacityOf(view)): Promise<Like<T>> {
    this.#context.checkOpen();
    const reading = readBack(this.#context.device, view.buffer, length * 4, view.offset);
    const [outcome] = await Promise.allSettled([reading]);
    const failure = (await Promise.all(this.#failures)).find(Boolean);
    if (failure) this.#context.forgetBuffers();
    this.#context.checkOpen();
    if (failure) throw failure;
    if (outcome.status === 'rejected') throw outcome.reason;
    return new ARRAYS[view.type](outcome.value) as Like<T>;
  }

  release(): void {
    for (const buffer of this.#buffers) buffer.destroy();
  }

  #own(name: string, type: ValueType, length: number, create: (device: GPUDevice) => GPUBuffer): View {
    checkFits(this.#context.device, name, length);
    const buffer = this.#watch(create);
    this.#buffers.push(buffer);
    return { buffer, type, length };
  }

  #watch<T>(work: (device: GPUDevice) => T): T {
    this.#context.checkOpen();
    const { device } = this.#context;
    const { value, failure } = watchErrors(device, () => work(device));
    this.#failures.push(failure);
    return value;
  }
}

/** Runs one call on arrays, and frees its buffers however it ends. */
export async function withCall<T>(context: Context, work: (call: Call) => Promise<T>): Promise<T> {
  const call = new Call(context);
  try {
    return await work(call);
  } finally {
    call.release();
  }
}
