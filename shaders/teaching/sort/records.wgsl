@compute @workgroup_size(N)
fn repeat(@builtin(local_invocation_index) r: u32) {
  // Repeat: every point gets its record's key.
  let key = bitcast<u32>(keys[r]);
  for (var p = r * POINTS; p < (r + 1) * POINTS; p++) {
    let to = p * (1 + POINT);
    moved[to] = key;
    for (var w = 0u; w < POINT; w++) {
      moved[to + 1 + w] = payload[p * POINT + w];
    }
  }
}

@compute @workgroup_size(N)
fn pair(@builtin(local_invocation_index) r: u32) {
  // Pair: an index stands in for the record.
  moved[2 * r] = bitcast<u32>(keys[r]);
  moved[2 * r + 1] = r;
}

@compute @workgroup_size(N)
fn gather(@builtin(local_invocation_index) r: u32) {
  // Gather: each record moves once, to its place.
  let start = items[2 * r + 1] * WIDTH;
  for (var w = 0u; w < WIDTH; w++) {
    moved[r * WIDTH + w] = payload[start + w];
  }
}

// Both ways use this stable radix sort. An item
// is `words` long, and starts with its key.
@compute @workgroup_size(THREADS)
fn sort(@builtin(local_invocation_index) t: u32) {
  // Sort: count, scan and scatter by one byte.
  let total = arrayLength(&items) / words;
  let first = t * total / THREADS;
  let end = (t + 1) * total / THREADS;
  for (var i = first; i < end; i++) {
    table[byte_of(items[i * words]) * THREADS + t]++;
  }
  workgroupBarrier();
  if (t == 0) {
    var before = 0u;
    for (var c = 0u; c < 256 * THREADS; c++) {
      let count = table[c];
      if (count > 0) { table[c] = before; }
      before += count;
    }
  }
  workgroupBarrier();
  for (var i = first; i < end; i++) {
    let key = items[i * words];
    let c = byte_of(key) * THREADS + t;
    let to = table[c] * words;
    table[c]++;
    moved[to] = key;
    for (var w = 1u; w < words; w++) {
      moved[to + w] = items[i * words + w];
    }
  }
}

fn byte_of(key: u32) -> u32 {
  let rank = rank_of(bitcast<Key>(key));
  return (rank >> shift) % 256;
}

@compute @workgroup_size(N)
fn encode(@builtin(local_invocation_index) r: u32) {
  // Encode: the CPU sees which bytes differ.
  moved[r] = rank_of(keys[r]);
}

var<workgroup> table: array<u32, 256 * THREADS>;
@group(0) @binding(0) var<storage> keys: array<Key>;
@group(0) @binding(1)
var<storage> payload: array<u32>;
@group(0) @binding(2) var<storage> items: array<u32>;
@group(0) @binding(3)
var<storage, read_write> moved: array<u32>;
@group(0) @binding(4) var<uniform> shift: u32;
@group(0) @binding(5) var<uniform> words: u32;
