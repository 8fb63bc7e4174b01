import { startLuma } from './luma.ts';
import { startPlayCanvas } from './playcanvas.ts';
import { startThree } from './three.ts';

/** All peers on one device. PlayCanvas cannot adopt a device, so the others share the one that it makes. */
export async function startPeers() {
  const playCanvas = await startPlayCanvas();
  const { device, adapter } = playCanvas;
  return {
    device,
    playCanvas,
    three: await startThree(device),
    luma: startLuma(device, adapter),
    notes: playCanvas.hasOneSweep ? [] : ['PlayCanvas OneSweep is left out: it runs only on NVIDIA.'],
  };
}

export type Peers = Awaited<ReturnType<typeof startPeers>>;
