@group(0) @binding(0)
var<storage, read_write> values: array<T>;
@group(0) @binding(1)
var<storage, read_write> counter: atomic<u32>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  // Test: only a small value wants a ticket.
  if (id.x < N && is_small(values[id.x])) {
    // Ticket: each is atomic, but the pair is not.
    if (atomicLoad(&counter) < CAP) {
      atomicAdd(&counter, 1);
      values[id.x] = 0;
    }
  }
}
