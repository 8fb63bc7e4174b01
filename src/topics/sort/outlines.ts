import { randomLcg } from 'd3-random';
import type { Values } from '../../data/element.ts';

const CURVES = 4;
/** Four cubic curves, end to end, have 13 points of two floats. */
export const OUTLINE_WIDTH = 2 * (3 * CURVES + 1);

/** A closed Bézier outline for each key, whose area is the size of the key where that is finite and not 0. */
export function outlinesFor(keys: Values): Float32Array {
  const random = randomLcg(3);
  const payload = new Float32Array(keys.length * OUTLINE_WIDTH);
  keys.forEach((key, record) => {
    const outline = randomOutline(random);
    const scale = Math.sqrt(((Number.isFinite(key) && Math.abs(key)) || 1) / areaOf(outline));
    outline.forEach((value, i) => (payload[record * OUTLINE_WIDTH + i] = value * scale));
  });
  return payload;
}

function randomOutline(random: () => number): number[] {
  const turn = random() * Math.PI;
  const points: number[] = [];
  for (let corner = 0; corner < CURVES; corner++) {
    const angle = turn + ((corner + (random() - 0.5) * 0.4) * 2 * Math.PI) / CURVES;
    const radius = 0.4 + random() * 0.8;
    const [x, y] = [radius * Math.cos(angle), radius * Math.sin(angle)];
    const heading = angle + Math.PI / 2 + (random() - 0.5) * 0.9;
    const handle = 0.1 + random() * 0.55;
    const [dx, dy] = [handle * Math.cos(heading), handle * Math.sin(heading)];
    points.push(x - dx, y - dy, x, y, x + dx, y + dy);
  }
  // It starts on a corner, and comes back to it by that corner's other handle.
  return [...points.slice(2), ...points.slice(0, 4)];
}

/** Green's theorem, curve by curve. */
function areaOf(outline: number[]): number {
  let area = 0;
  for (let start = 0; start + 8 <= outline.length; start += 6) {
    const cross = (a: number, b: number): number =>
      outline[start + 2 * a] * outline[start + 2 * b + 1] -
      outline[start + 2 * b] * outline[start + 2 * a + 1];
    area += 6 * (cross(0, 1) + cross(2, 3)) + 3 * (cross(0, 2) + cross(1, 2) + cross(1, 3)) + cross(0, 3);
  }
  return Math.abs(area) / 20;
}
