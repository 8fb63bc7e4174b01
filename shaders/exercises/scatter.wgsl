@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;
var<workgroup> odds: array<u32, N>;

@compute @workgroup_size(N)
fn main(@builtin(local_invocation_index) t: u32) {
  // Flag: 1 for each odd value.
  let value = input[t];
  odds[t] = value % 2;

  // Scan: count them up to and including each place.
  for (var gap = 1u; gap < N; gap *= 2) {
    workgroupBarrier();
    var left = 0u;
    if (t >= gap) { left = odds[t - gap]; }
    workgroupBarrier();
    if (t >= gap) { odds[t] += left; }
  }
  workgroupBarrier();

  // Scatter: each odd value goes to its own place.
  //- if (value % 2 == 1) { output[t] = value; }
  if (value % 2 == 1) { output[odds[t] - 1] = value; } //+
}
