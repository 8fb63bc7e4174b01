@group(0) @binding(0) var<storage> a: Steps;
@group(0) @binding(1) var<storage> b: Steps;
// x[series][0] is given. a and b start at step 1.
@group(0) @binding(2) var<storage, read_write> x: States;
@group(0) @binding(3) var<storage, read_write> scaled: Steps;
// A dispatch covers SPAN time steps from here on.
@group(0) @binding(4) var<uniform> first: u32;

@compute @workgroup_size(SERIES * SPAN)
fn multiply(@builtin(local_invocation_index) i: u32) {
  let s = i / SPAN;
  let t = first + i % SPAN;
  // Multiply: right only if x[s][t] is final.
  scaled[s][t] = b[s][t] * x[s][t];
}

@compute @workgroup_size(SERIES * SPAN)
fn add(@builtin(local_invocation_index) i: u32) {
  let s = i / SPAN;
  let t = first + i % SPAN;
  // Add: only now does x get its values.
  x[s][t + 1] = a[s][t] + scaled[s][t];
}
