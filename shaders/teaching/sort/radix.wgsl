// One dispatch a digit, from the lowest digit up.
@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) t: u32) {
  let first = t * RUN;
  let end = min(first + RUN, N);

  // Count: each thread tallies its run of keys.
  for (var i = first; i < end; i++) {
    let digit = digit_of(items[i].key);
    counts[digit * THREADS + t] += 1;
  }
  workgroupBarrier();

  // Scan: so short a table needs only one thread.
  if (t == 0) {
    var before = 0u;
    for (var c = 0u; c < RADIX * THREADS; c++) {
      starts[c] = before;
      before += counts[c];
    }
  }
  workgroupBarrier();

  // Scatter: in order, so that ties stay in order.
  for (var i = first; i < end; i++) {
    let item = items[i];
    let c = digit_of(item.key) * THREADS + t;
    moved[starts[c]] = item;
    starts[c] += 1;
  }
}

fn digit_of(key: Key) -> u32 {
  return ((rank_of(key) - least) >> shift) % RADIX;
}

@compute @workgroup_size(N)
fn encode(@builtin(local_invocation_index) i: u32) {
  // Encode: the CPU sees which digits differ.
  ranks[i] = rank_of(items[i].key);
}

var<workgroup> counts: array<u32, RADIX * THREADS>;
var<workgroup> starts: array<u32, RADIX * THREADS>;
@group(0) @binding(0)
var<storage> items: array<Item>;
@group(0) @binding(1)
var<storage, read_write> moved: array<Item>;
@group(0) @binding(2)
var<storage, read_write> ranks: array<u32>;
@group(0) @binding(3) var<uniform> least: u32;
@group(0) @binding(4) var<uniform> shift: u32;
