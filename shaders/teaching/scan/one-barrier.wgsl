@group(0) @binding(0)
var<storage> input: array<T>;
@group(0) @binding(1)
var<storage, read_write> output: array<T>;
var<workgroup> sums: array<T, N>;

@compute @workgroup_size(N)
fn main(@builtin(local_invocation_index) t: u32) {
  // Load: one value a thread.
  sums[t] = input[t];

  // Double: in place, with one barrier a round.
  for (var gap = 1u; gap < N; gap *= 2) {
    workgroupBarrier();
    if (t >= gap) {
      // Broken, as that cell is being written too.
      let left = sums[t - gap];
      sums[t] = combine(left, sums[t]);
    }
  }

  // Store: an exclusive scan moves one place right.
  workgroupBarrier();
  if (INCLUSIVE) { output[t] = sums[t]; }
  else if (is_start(t)) { output[t] = IDENTITY; }
  else { output[t] = sums[t - 1]; }
}
