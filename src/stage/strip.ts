import { scaleLinear } from 'd3-scale';

/** The lowest and highest finite value under each pixel column. */
export interface Envelope {
  lows: Float64Array;
  highs: Float64Array;
  low: number;
  high: number;
}

export function envelopeOf(values: ArrayLike<number>, from: number, to: number, width: number): Envelope {
  const lows = new Float64Array(width).fill(Infinity);
  const highs = new Float64Array(width).fill(-Infinity);
  const perColumn = (to - from) / width;
  for (let column = 0; column < width; column++) {
    const start = Math.max(0, Math.floor(from + column * perColumn));
    const end = Math.min(values.length, Math.max(start + 1, Math.floor(from + (column + 1) * perColumn)));
    let [low, high] = [Infinity, -Infinity];
    for (let i = start; i < end; i++) {
      const value = values[i];
      if (value < low && value > -Infinity) low = value;
      if (value > high && value < Infinity) high = value;
    }
    [lows[column], highs[column]] = [low, high];
  }
  return { lows, highs, low: Math.min(0, ...lows), high: Math.max(0, ...highs) };
}

/** Bars from zero in a light shade, and the span of the values under each pixel in a full one. */
export function drawStrip(canvas: HTMLCanvasElement, { lows, highs, low, high }: Envelope): void {
  const pen = canvas.getContext('2d')!;
  const y = scaleLinear([low, high === low ? low + 1 : high], [canvas.height - 1, 0]);
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = getComputedStyle(canvas).color;
  lows.forEach((lowest, x) => {
    if (lowest > highs[x]) return;
    const [top, bottom] = [y(highs[x]), y(lowest)];
    pen.globalAlpha = 0.3;
    pen.fillRect(x, Math.min(top, y(0)), 1, Math.max(bottom, y(0)) - Math.min(top, y(0)));
    pen.globalAlpha = 0.8;
    pen.fillRect(x, top, 1, bottom - top + 1);
  });
}
