// Declare any buffers you like. Values fills the first.
// The others start as zeros, or as the numbers that
// follow "// =" on their line.
@group(0) @binding(0) var<storage> input: array<i32>;
@group(0) @binding(1) var<uniform> factor: i32; // = 10
@group(0) @binding(2) var<storage, read_write> output: array<i32>;

// Each @compute function is dispatched once, in order.
@compute @workgroup_size(4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&input)) {
    output[id.x] = factor * input[id.x];
  }
}
