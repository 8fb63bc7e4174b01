@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;

@compute @workgroup_size(8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let i = id.x;
  if (i >= N) { return; }
  var sum = input[i];
  //- // Add the neighbours here.
  if (i > 0) { sum += input[i - 1]; } //+
  if (i + 1 < N) { sum += input[i + 1]; } //+
  output[i] = sum;
}
