/** Where a value lies in a range, from 0 to 1. With d3-scale, its colours would be fetched before any picture. */
export function shareOf([low, high]: [number, number]): (value: number) => number {
  return (value) => Math.min(1, Math.max(0, (value - low) / (high - low || 1)));
}
