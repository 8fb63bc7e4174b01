@group(0) @binding(0)
var<storage, read_write> items: array<Item>;

fn compare(left: u32, right: u32) {
  // A wire past the end would hold a key that
  // goes last and never moves, so it is left out.
  if (right >= N) { return; }
  let a = items[left];
  let b = items[right];
  if (goes_before(b.key, a.key)) {
    items[left] = b;
    items[right] = a;
  }
}

@compute @workgroup_size(PADDED / 2)
fn main(@builtin(local_invocation_index) t: u32) {
  for (var size = 2u; size <= PADDED; size *= 2) {
    // Mirror: fold two sorted runs together.
    let outer = 2 * t - t % (size / 2);
    compare(outer, outer ^ (size - 1));
    storageBarrier();

    // Halve: split each part into early and late.
    for (var gap = size / 4; gap > 0; gap /= 2) {
      let left = 2 * t - t % gap;
      compare(left, left + gap);
      storageBarrier();
    }
  }
}
