@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;
var<workgroup> sums: array<u32, N>;

@compute @workgroup_size(N)
fn main(@builtin(local_invocation_index) t: u32) {
  // Load: one value a thread.
  sums[t] = input[t];

  // Join: finished blocks of gap cells, two by two.
  for (var gap = 1u; gap < N; gap *= 2) {
    workgroupBarrier();
    //- // Finish the right block of each two here.
    if ((t & gap) != 0) { //+
      sums[t] += sums[t / gap * gap - 1]; //+
    } //+
  }

  // Store: the running totals.
  workgroupBarrier();
  output[t] = sums[t];
}
