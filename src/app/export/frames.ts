import { range } from 'd3-array';

export interface Frame {
  position: number;
  milliseconds: number;
}

const MOST_FRAMES_A_STEP = 10;
const MOTION_MS = 700;
const REST_MS = 1300;
const HURRIED_MS = 300;
const LAST_MS = 3000;

/** At most `most` frames. Motion thins out first, and only then are steps left out. */
export function planFrames(lastStep: number, most: number): Frame[] {
  const perStep = Math.min(MOST_FRAMES_A_STEP, Math.floor((most - 1) / lastStep));
  const positions =
    perStep >= 1
      ? range(lastStep * perStep + 1).map((frame) => frame / perStep)
      : range(most).map((frame) => Math.round((frame * lastStep) / (most - 1)));
  return positions.map((position) => {
    if (position === lastStep) return { position, milliseconds: LAST_MS };
    if (perStep < 1) return { position, milliseconds: HURRIED_MS };
    return { position, milliseconds: Number.isInteger(position) ? REST_MS : Math.round(MOTION_MS / perStep) };
  });
}
