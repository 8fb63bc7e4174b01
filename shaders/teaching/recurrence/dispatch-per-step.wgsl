@group(0) @binding(0) var<storage> a: Steps;
@group(0) @binding(1) var<storage> b: Steps;
// x[series][0] is given. a and b start at step 1.
@group(0) @binding(2) var<storage, read_write> x: States;
// The loop is on the CPU, which counts t up.
@group(0) @binding(3) var<uniform> t: u32;

@compute @workgroup_size(SERIES)
fn main(@builtin(local_invocation_index) s: u32) {
  // Advance: one time step, for all series.
  x[s][t + 1] = a[s][t] + b[s][t] * x[s][t];
}
