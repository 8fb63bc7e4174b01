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
    let right = 2 * gap * (t + 1) - 1;
    if (right < PADDED) { tree[right] += tree[right - gap]; }
  }

  //- // Clear the root and sweep down here.
  // Clear: nothing comes before the whole array. //+
  workgroupBarrier(); //+
  if (t == 0) { tree[PADDED - 1] = 0; } //+
 //+
  // Down-sweep: hand each prefix to both halves. //+
  for (var gap = PADDED / 2; gap > 0; gap /= 2) { //+
    workgroupBarrier(); //+
    let right = 2 * gap * (t + 1) - 1; //+
    if (right < PADDED) { //+
      let before = tree[right]; //+
      let left_half = tree[right - gap]; //+
      tree[right - gap] = before; //+
      tree[right] = before + left_half; //+
    } //+
  } //+

  // Store: each leaf holds all that came before it.
  workgroupBarrier();
  if (t < N) { output[t] = tree[t]; }
}
