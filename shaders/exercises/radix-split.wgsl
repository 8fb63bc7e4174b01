@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;
var<workgroup> evens: array<u32, N>;

@compute @workgroup_size(N)
fn main(@builtin(local_invocation_index) t: u32) {
  // Flag: 1 for each even value.
  let value = input[t];
  evens[t] = 1 - value % 2;

  // Scan: count them up to and including each place.
  for (var gap = 1u; gap < N; gap *= 2) {
    workgroupBarrier();
    var left = 0u;
    if (t >= gap) { left = evens[t - gap]; }
    workgroupBarrier();
    if (t >= gap) { evens[t] += left; }
  }
  workgroupBarrier();

  // Split: the even values first, then the odd ones.
  if (value % 2 == 0) {
    output[evens[t] - 1] = value;
  } else {
    //- // Place the odd value here.
    let odds_before = t - evens[t]; //+
    output[evens[N - 1] + odds_before] = value; //+
  }
}
