@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;
var<workgroup> sums: array<u32, N>;

@compute @workgroup_size(N)
fn main(@builtin(local_invocation_index) t: u32) {
  // Load: one value a thread.
  sums[t] = input[t];

  // Double: reach twice as far back each round.
  for (var gap = 1u; gap < N; gap *= 2) {
    workgroupBarrier();
    //- if (t >= gap) { sums[t] += sums[t - gap]; }
    var left = 0u; //+
    if (t >= gap) { left = sums[t - gap]; } //+
    workgroupBarrier(); //+
    if (t >= gap) { sums[t] += left; } //+
  }

  // Store: the running totals.
  workgroupBarrier();
  output[t] = sums[t];
}
