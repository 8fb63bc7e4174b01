@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;
@group(0) @binding(2) var<storage, read_write> taken: atomic<u32>;

@compute @workgroup_size(8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let i = id.x;
  if (i >= N) { return; }
  var value = input[i];
  if (value < THRESHOLD) {
    //- if (atomicLoad(&taken) < CAP) {
    //-   atomicAdd(&taken, 1);
    //-   value = 0;
    //- }
    let ticket = atomicAdd(&taken, 1); //+
    if (ticket < CAP) { value = 0; } //+
  }
  output[i] = value;
}
