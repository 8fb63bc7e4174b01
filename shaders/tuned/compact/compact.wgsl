// Test, scan and scatter in one pass.

const WIDE_SUMS = false;

struct Params {
  length: u32,
  capacity: u32,
  room: u32,
  @align(16) predicate: Predicate,
}

@group(0) @binding(2) var<storage, read> input: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> output: array<u32>;
@group(0) @binding(4) var<storage, read_write> positions: array<u32>;
@group(0) @binding(5) var<storage, read_write> survivors: u32;

const STAGED_ROWS = min(ROWS, STAGE);
var<workgroup> staged: array<u32, max(1u, STAGED_ROWS * THREADS * 4u)>;

@compute @workgroup_size(THREADS)
fn compact(place: Place, @builtin(local_invocation_index) thread: u32) {
  let tile = groupIndex(place);
  if (tile >= tileCount()) { return; }
  var quads: array<vec4u, ROWS>;
  for (var row = 0u; row < ROWS; row++) { quads[row] = input[clampQuad(quadIndex(tile, row, thread))]; }
  for (var row = 0u; row < ROWS; row++) {
    putCell(row, thread, countFlags(flagQuad(quadIndex(tile, row, thread), quads[row])));
  }
  let kept = sweepUp(thread);
  let beforeTile = lookBack(tile, thread, kept);
  if (tile == tileCount() - 1u && thread == 0u) { survivors = beforeTile + kept; }

  var stageStart = 0u;
  for (var row = 0u; row < ROWS; row++) {
    let quad = quadIndex(tile, row, thread);
    let flags = flagQuad(quad, quads[row]);
    let slots = beforeCell(row, thread) + flagsBefore(flags);
    for (var lane = 0u; lane < 4u; lane++) {
      if (flags[lane] == 1u) {
        let slot = beforeTile + slots[lane];
        if (STAGE > 0u) { staged[slots[lane] - stageStart] = quads[row][lane]; }
        else if (slot < params.room) { output[slot] = quads[row][lane]; }
        if (WITH_POSITIONS && slot < params.room) { positions[slot] = quad * 4u + lane; }
      }
    }
    if (STAGE > 0u && (row + 1u) % max(1u, STAGED_ROWS) == 0u) {
      var stageEnd = kept;
      if (row + 1u < ROWS) { stageEnd = beforeCell(row + 1u, 0u); }
      workgroupBarrier();
      let first = beforeTile + stageStart;
      let end = min(beforeTile + stageEnd, params.room);
      for (var step = 0u; step < STAGED_ROWS * 4u; step++) {
        let index = step * THREADS + thread;
        if (first + index < end) { output[first + index] = staged[index]; }
      }
      workgroupBarrier();
      stageStart = stageEnd;
    }
  }
}
