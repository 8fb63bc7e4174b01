// The textbook kernels that the benchmark sets against the tuned ones. Each thread takes one element.

const TILE = THREADS;

struct Params {
  length: u32,
  capacity: u32,
  // A gap, a cap or nothing, as the kernel needs.
  argument: u32,
}

@group(0) @binding(1) var<storage, read> input: array<u32>;
@group(0) @binding(2) var<storage, read_write> output: array<u32>;

fn elementOf(place: Place, thread: u32) -> u32 {
  return groupIndex(place) * THREADS + thread;
}
