@group(0) @binding(0) var<storage> a: Steps;
@group(0) @binding(1) var<storage> b: Steps;
// x[series][0] is given. a and b start at step 1.
@group(0) @binding(2) var<storage, read_write> x: States;

@compute @workgroup_size(SERIES)
fn main(@builtin(local_invocation_index) s: u32) {
  // Advance: the loop that a CPU would run.
  // Each turn needs only this thread's last one.
  for (var t = 0u; t < STEPS; t++) {
    x[s][t + 1] = a[s][t] + b[s][t] * x[s][t];
  }
}
