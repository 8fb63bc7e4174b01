// Reads and writes each word once: the speed that a scan or a compaction can at best reach.

struct Params {
  length: u32,
  capacity: u32,
}

@group(0) @binding(1) var<storage, read> input: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> output: array<vec4u>;

@compute @workgroup_size(THREADS)
fn copy(place: Place, @builtin(local_invocation_index) thread: u32) {
  let tile = groupIndex(place);
  var quads: array<vec4u, ROWS>;
  for (var row = 0u; row < ROWS; row++) {
    quads[row] = input[clampQuad(quadIndex(tile, row, thread))];
  }
  for (var row = 0u; row < ROWS; row++) {
    storeWords(quadIndex(tile, row, thread), quads[row]);
  }
}
