/**
 * Checks an ascending sort of integers in linear time. Pairs of key and position that strictly rise
 * and all come from the input are each there once.
 */
export function isStableSort(input: Uint32Array, sorted: Uint32Array, order: Uint32Array): boolean {
  for (let index = 0; index < input.length; index++) {
    if (sorted[index] !== input[order[index]] || sorted[index] === undefined) return false;
    if (index > 0 && (sorted[index] - sorted[index - 1] || order[index] - order[index - 1]) <= 0)
      return false;
  }
  return true;
}
