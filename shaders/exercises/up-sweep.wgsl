@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;
var<workgroup> tree: array<u32, PADDED>;

@compute @workgroup_size(PADDED)
fn main(@builtin(local_invocation_index) t: u32) {
  // Load: one leaf a thread. The padding stays 0.
  if (t < N) { tree[t] = input[t]; }

  // Up-sweep: add pairs, then pairs of pairs.
  for (var gap = 1u; gap < PADDED; gap *= 2) {
    workgroupBarrier();
    //- // Join two blocks of gap cells here.
    let right = 2 * gap * (t + 1) - 1; //+
    if (right < PADDED) { tree[right] += tree[right - gap]; } //+
  }

  // Store: the whole tree.
  workgroupBarrier();
  output[t] = tree[t];
}
