@group(0) @binding(0) var<storage> input: array<T>;
@group(0) @binding(1) var<storage, read_write> output: array<T>;
var<workgroup> sums: array<T, N>;

@compute @workgroup_size(PADDED / 2)
fn main(@builtin(local_invocation_index) t: u32) {
  // Load: two values a thread.
  let end = min(2 * t + 2, N);
  for (var i = 2 * t; i < end; i++) { sums[i] = input[i]; }

  // Up-sweep: combine pairs, then pairs of pairs.
  for (var gap = 1u; 2 * gap <= N; gap *= 2) {
    workgroupBarrier();
    let i = 2 * gap * (t + 1) - 1;
    if (i < N) { sums[i] = combine(sums[i - gap], sums[i]); }
  }

  // Fill in: final cells finish those between.
  for (var gap = PADDED / 4; gap > 0; gap /= 2) {
    workgroupBarrier();
    let i = 2 * gap * (t + 1) - 1 + gap;
    if (i < N) { sums[i] = combine(sums[i - gap], sums[i]); }
  }

  // Store: exclusive is one place further right.
  workgroupBarrier();
  for (var i = 2 * t; i < end; i++) {
    if (INCLUSIVE) { output[i] = sums[i]; }
    else if (is_start(i)) { output[i] = IDENTITY; }
    else { output[i] = sums[i - 1]; }
  }
}
