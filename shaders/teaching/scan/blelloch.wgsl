@group(0) @binding(0) var<storage> input: array<T>;
@group(0) @binding(1) var<storage, read_write> output: array<T>;
var<workgroup> tree: array<T, PADDED>;

@compute @workgroup_size(PADDED / 2)
fn main(@builtin(local_invocation_index) t: u32) {
  // Load: two leaves a thread, padded to fit.
  for (var i = 2 * t; i < 2 * t + 2; i++) {
    if (i < N) { tree[i] = input[i]; }
    else { tree[i] = IDENTITY; }
  }

  // Up-sweep: combine pairs, then pairs of pairs.
  for (var gap = 1u; gap < PADDED; gap *= 2) {
    workgroupBarrier();
    let right = 2 * gap * (t + 1) - 1;
    if (right < PADDED) {
      tree[right] = combine(tree[right - gap], tree[right]);
    }
  }

  // Clear: nothing comes before the whole array.
  workgroupBarrier();
  if (t == 0) { tree[PADDED - 1] = IDENTITY; }

  // Down-sweep: hand each prefix to both halves.
  for (var gap = PADDED / 2; gap > 0; gap /= 2) {
    workgroupBarrier();
    let right = 2 * gap * (t + 1) - 1;
    if (right < PADDED) {
      let before = tree[right];
      let left_half = tree[right - gap];
      tree[right - gap] = before;
      tree[right] = combine(before, left_half);
    }
  }

  // Store: each leaf holds all that came before it.
  workgroupBarrier();
  for (var i = 2 * t; i < min(2 * t + 2, N); i++) {
    if (INCLUSIVE) { output[i] = combine(tree[i], input[i]); }
    else if (is_start(i)) { output[i] = IDENTITY; }
    else { output[i] = tree[i]; }
  }
}
