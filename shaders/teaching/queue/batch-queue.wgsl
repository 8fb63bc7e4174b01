// The queue itself is on the CPU. It uploads its best
// items as a batch, and re-pushes what comes back.
struct Item { key: T, visitsLeft: u32 }

@group(0) @binding(0) var<storage> batch: array<Item>;
@group(0) @binding(1) var<storage, read_write> handled: array<T>;
@group(0) @binding(2) var<storage, read_write> returned: array<Item>;
@group(0) @binding(3) var<uniform> handledBefore: u32;

// One workgroup for each item. Real work would keep
// many threads busy, and this stand-in needs one.
@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) group: vec3u) {
  let slot = group.x;
  var item = batch[slot];

  // Run batch: no workgroup waits for another.
  handled[handledBefore + slot] = item.key;

  // An item that is not finished is due again later.
  item.visitsLeft--;
  if (item.visitsLeft > 0) { item.key += DELAY; }
  returned[slot] = item;
}
