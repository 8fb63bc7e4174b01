@group(0) @binding(0) var<storage> keys: array<T>;
@group(0) @binding(1) var<storage, read_write> lock: atomic<u32>;
@group(0) @binding(2) var<storage, read_write> size: atomic<u32>;
// Positions in keys. They are atomic because a lock
// does not publish plain writes to other threads.
@group(0) @binding(3) var<storage, read_write> heap: array<atomic<u32>>;
@group(0) @binding(4) var<storage, read_write> lost: array<u32>;

fn acquire() -> bool {
  // Lock: whoever swaps the 0 out has it.
  for (var n = 0u; ENDLESS || n < TRIES; n++) {
    let old = atomicExchange(&lock, 1);
    if (old == 0) { return true; }
  }
  return false;
}

fn above(i: u32) -> u32 {
  return atomicLoad(&heap[(i - 1) / 2]);
}

fn push(item: u32) {
  // Push: start at the first free place.
  var i = atomicAdd(&size, 1);
  atomicStore(&heap[i], item);
  // Sift up: Each turn passes a larger parent.
  while (i > 0 && keys[item] < keys[above(i)]) {
    atomicStore(&heap[i], above(i));
    i = (i - 1) / 2;
    atomicStore(&heap[i], item);
  }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  for (var item = id.x; item < N; item += THREADS) {
    if (acquire()) {
      push(item);
      // Unlock: the next thread may go.
      atomicStore(&lock, 0);
    } else {
      // Give up: a lost key beats a frozen GPU.
      lost[item] = 1;
    }
  }
}
