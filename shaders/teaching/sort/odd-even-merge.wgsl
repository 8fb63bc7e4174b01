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
    // Pair: like places of two sorted runs meet.
    let half = size / 2;
    let first = 2 * t - t % half;
    compare(first, first + half);
    storageBarrier();

    // Mend: neighbours may still be out of order.
    for (var gap = half / 2; gap > 0; gap /= 2) {
      let right = 2 * t - t % gap;
      if (t % half >= gap) {
        compare(right - gap, right);
      }
      storageBarrier();
    }
  }
}
