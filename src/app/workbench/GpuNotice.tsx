import type { ReactNode } from 'react';
import { useDevice } from '../run/device.ts';

const ADVICE = {
  'insecure-context': 'WebGPU needs a secure page. Open this one over HTTPS, or from localhost.',
  'unsupported-browser':
    'This browser has no WebGPU. A current Chrome, Edge, Safari or Firefox has it on most systems.',
  'no-adapter':
    'This browser found no GPU adapter for WebGPU. Switch on hardware acceleration in its settings, or update the graphics driver.',
  lost: 'The GPU was lost, and the browser will give another only after a reload. Your data and your place are kept.',
};

/** Why there is no GPU, and what to do about it. */
export function GpuNotice(): ReactNode {
  const missing = useDevice((state) => state.missing);
  return missing && <p className="notice">{ADVICE[missing]}</p>;
}
