// Inclusive sums of one tile in workgroup memory. The tiles' totals are scanned the same way and added back.

@group(0) @binding(3) var<storage, read_write> totals: array<u32>;

var<workgroup> sums: array<u32, THREADS>;

fn load(at: u32) -> u32 {
  if (at < liveLength()) { return input[at]; }
  return 0u;
}

fn store(at: u32, sum: u32) {
  if (at < liveLength()) { output[at] = sum; }
  if (at % THREADS == THREADS - 1u && at / THREADS < tileCount()) { totals[at / THREADS] = sum; }
}

@compute @workgroup_size(THREADS)
fn hillisSteele(place: Place, @builtin(local_invocation_index) thread: u32) {
  let at = elementOf(place, thread);
  sums[thread] = load(at);
  for (var gap = 1u; gap < THREADS; gap *= 2u) {
    workgroupBarrier();
    var left = 0u;
    if (thread >= gap) { left = sums[thread - gap]; }
    workgroupBarrier();
    sums[thread] += left;
  }
  store(at, sums[thread]);
}

// Two leaves a thread, so half as many threads as Hillis–Steele for the same tile.
@compute @workgroup_size(THREADS / 2u)
fn blelloch(place: Place, @builtin(local_invocation_index) thread: u32) {
  let at = elementOf(place, thread);
  let half = THREADS / 2u;
  let own = vec2u(load(at), load(at + half));
  sums[thread] = own.x;
  sums[thread + half] = own.y;
  for (var gap = 1u; gap < THREADS; gap *= 2u) {
    workgroupBarrier();
    let right = 2u * gap * (thread + 1u) - 1u;
    if (right < THREADS) { sums[right] += sums[right - gap]; }
  }
  if (thread == 0u) { sums[THREADS - 1u] = 0u; }
  for (var gap = half; gap > 0u; gap /= 2u) {
    workgroupBarrier();
    let right = 2u * gap * (thread + 1u) - 1u;
    if (right < THREADS) {
      let before = sums[right];
      sums[right] += sums[right - gap];
      sums[right - gap] = before;
    }
  }
  workgroupBarrier();
  store(at, sums[thread] + own.x);
  store(at + half, sums[thread + half] + own.y);
}

// Here the input holds the scanned totals.
@compute @workgroup_size(THREADS)
fn addTotals(place: Place, @builtin(local_invocation_index) thread: u32) {
  let at = elementOf(place, thread);
  if (at >= THREADS && at < liveLength()) { output[at] += input[at / THREADS - 1u]; }
}
