@group(0) @binding(0)
var<storage, read_write> values: array<T>;
@group(0) @binding(1)
var<storage, read_write> counter: u32;
@group(0) @binding(2)
var<storage, read_write> ranks: array<u32>;
@group(0) @binding(3)
var<storage, read_write> starts: array<u32>;

@compute @workgroup_size(WORKGROUP)
fn count(@builtin(global_invocation_id) id: vec3u,
         @builtin(local_invocation_index) t: u32) {
  // Flag: 1 for a small value, else 0.
  let i = id.x;
  ranks[i] = u32(i < N && is_small(values[i]));

  // Scan: count the flags so far in this workgroup.
  for (var gap = 1u; gap < WORKGROUP; gap *= 2) {
    var left = 0u;
    storageBarrier();
    if (t >= gap) { left = ranks[i - gap]; }
    storageBarrier();
    if (t >= gap) { ranks[i] += left; }
  }
}

@compute @workgroup_size(1)
fn add_up() {
  // Add up: one thread alone touches the counter.
  var sum = 0u;
  for (var w = 0u; w * WORKGROUP < N; w++) {
    starts[w] = sum;
    sum += ranks[(w + 1) * WORKGROUP - 1];
  }
  counter = sum;
}

@compute @workgroup_size(WORKGROUP)
fn act(@builtin(global_invocation_id) id: vec3u) {
  // Act: a ticket counts the small values before.
  let i = id.x;
  if (i < N && is_small(values[i])) {
    let ticket = starts[i / WORKGROUP] + ranks[i] - 1;
    if (ticket < CAP) { values[i] = 0; }
  }
}
