@group(0) @binding(0) var<storage> input: array<T>;
@group(0) @binding(1) var<storage, read_write> tickets: array<u32>;
@group(0) @binding(2) var<storage, read_write> output: array<T>;
@group(0) @binding(3) var<storage, read_write> count: atomic<u32>;

// A thread looks after two neighbouring values.
@compute @workgroup_size((N + 1) / 2)
fn main(@builtin(local_invocation_index) t: u32) {
  let end = min(2 * t + 2, N);

  // Tickets: Each survivor draws the next place.
  for (var i = 2 * t; i < end; i++) {
    if (keeps(input[i])) {
      tickets[i] = atomicAdd(&count, 1);
    }
  }

  // Append: first come, first served.
  for (var i = 2 * t; i < end; i++) {
    if (keeps(input[i])) {
      output[tickets[i]] = input[i];
    }
  }
}
