@group(0) @binding(0)
var<storage> input: array<T>;
@group(0) @binding(1)
var<storage, read_write> output: array<T>;
@group(0) @binding(2)
var<storage, read_write> sums: array<T>;

@compute @workgroup_size(N)
fn main(@builtin(local_invocation_index) t: u32) {
  // Load: one value a thread.
  sums[t] = input[t];

  // Double: broken, as sums is a storage buffer
  // and these barriers guard workgroup memory.
  for (var gap = 1u; gap < N; gap *= 2) {
    var left = IDENTITY;
    workgroupBarrier();
    if (t >= gap) { left = sums[t - gap]; }
    workgroupBarrier();
    if (t >= gap) {
      sums[t] = combine(left, sums[t]);
    }
  }

  // Store: an exclusive scan moves one place right.
  workgroupBarrier();
  if (INCLUSIVE) { output[t] = sums[t]; }
  else if (is_start(t)) { output[t] = IDENTITY; }
  else { output[t] = sums[t - 1]; }
}
