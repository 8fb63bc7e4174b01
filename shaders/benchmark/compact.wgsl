@group(0) @binding(3) var<storage, read_write> count: atomic<u32>;

// Survivors stand in the order in which their threads reached the counter.
@compute @workgroup_size(THREADS)
fn append(place: Place, @builtin(local_invocation_index) thread: u32) {
  let at = elementOf(place, thread);
  if (at < liveLength() && input[at] != 0u) {
    output[atomicAdd(&count, 1u)] = input[at];
  }
}

// The keys of a compaction by sort.
@compute @workgroup_size(THREADS)
fn flagZeros(place: Place, @builtin(local_invocation_index) thread: u32) {
  let at = elementOf(place, thread);
  if (at < liveLength()) { output[at] = u32(input[at] == 0u); }
}
