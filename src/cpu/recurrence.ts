/** `x0` has one value a series. `a` and `b` hold equally long series, one after another. */
export interface Recurrence {
  a: ArrayLike<number>;
  b: ArrayLike<number>;
  x0: ArrayLike<number>;
}

/** x(t) = a(t) + b(t)·x(t−1) for t = 1..n, one step after another, in f64. */
export function recurrence({ a, b, x0 }: Recurrence): Float64Array {
  const result = new Float64Array(a.length);
  const steps = a.length / x0.length;
  for (let series = 0; series < x0.length; series++) {
    let x = x0[series];
    for (let at = series * steps; at < (series + 1) * steps; at++) {
      x = a[at] + b[at] * x;
      result[at] = x;
    }
  }
  return result;
}
