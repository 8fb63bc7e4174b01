@group(0) @binding(0) var<storage> a: Steps;
@group(0) @binding(1) var<storage> b: Steps;
// x[series][0] is given. a and b start at step 1.
@group(0) @binding(2) var<storage, read_write> x: States;
var<workgroup> products: array<f32, STEPS>;
var<workgroup> sums: array<f32, STEPS>;

@compute @workgroup_size(STEPS)
fn main(@builtin(workgroup_id) group: vec3u,
        @builtin(local_invocation_index) t: u32) {
  let s = group.x;
  // Load: one workgroup a series.
  products[t] = b[s][t];

  // Product scan: P(t) = b(1) * ... * b(t).
  for (var gap = 1u; gap < STEPS; gap *= 2) {
    workgroupBarrier();
    var left = 1.0;
    if (t >= gap) { left = products[t - gap]; }
    workgroupBarrier();
    if (t >= gap) { products[t] *= left; }
  }

  // Divide: this is lost once P(t) is 0.
  workgroupBarrier();
  sums[t] = a[s][t] / products[t];

  // Sum scan: S(t) = a(1) / P(1) + ... + a(t) / P(t).
  for (var gap = 1u; gap < STEPS; gap *= 2) {
    workgroupBarrier();
    var left = 0.0;
    if (t >= gap) { left = sums[t - gap]; }
    workgroupBarrier();
    if (t >= gap) { sums[t] += left; }
  }

  // Multiply back: x(t) = P(t) * (x(0) + S(t)).
  workgroupBarrier();
  x[s][t + 1] = products[t] * (x[s][0] + sums[t]);
}
