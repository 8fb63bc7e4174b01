// Each line below the imports has a type error, which types that fell back to `any` would let through.
import { createGpu } from 'upsweep';
import { parseValues } from 'upsweep/formats';

export const text: string = parseValues('1');
export const floats: Float32Array = await (await createGpu()).scan(Uint32Array.of(1));
export const gpu = createGpu({ device: 'none' });
