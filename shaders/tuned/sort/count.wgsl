// Counts digits. For each tile it notes how many of each came earlier in the tile's block.
// Thread d looks after digit d.

@group(0) @binding(1) var<storage, read> keys: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> tileOffsets: array<u32>;
@group(0) @binding(3) var<storage, read_write> blockOffsets: array<u32>;
@group(0) @binding(4) var<storage, read_write> digitTotals: array<atomic<u32>>;

const TILE_QUADS = TILE / 4u;
const LOADS = (TILE_QUADS + THREADS - 1u) / THREADS;

var<workgroup> counts: array<atomic<u32>, DIGITS>;

@compute @workgroup_size(THREADS)
fn countDigits(place: Place, @builtin(local_invocation_index) thread: u32) {
  let block = groupIndex(place);
  if (block >= blockCount()) { return; }
  let end = min(tileCount(), (block + 1u) * params.tilesPerBlock);
  var seen = 0u;
  for (var tile = block * params.tilesPerBlock; tile < end; tile++) {
    var quads: array<vec4u, LOADS>;
    for (var load = 0u; load < LOADS; load++) {
      quads[load] = keys[clampQuad(tile * TILE_QUADS + min(load * THREADS + thread, TILE_QUADS - 1u))];
    }
    tileOffsets[tile * DIGITS + thread] = seen;
    workgroupBarrier();
    for (var load = 0u; load < LOADS; load++) {
      let quad = load * THREADS + thread;
      let live = liveInQuad(tile * TILE_QUADS + quad);
      for (var lane = 0u; lane < 4u; lane++) {
        if (quad < TILE_QUADS && live[lane]) { atomicAdd(&counts[digitOf(quads[load][lane])], 1u); }
      }
    }
    workgroupBarrier();
    seen = atomicLoad(&counts[thread]);
  }
  blockOffsets[block * DIGITS + thread] = seen;
  atomicAdd(&digitTotals[params.shift / 8u * DIGITS + thread], seen);
}
