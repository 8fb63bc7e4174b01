// Workgroup d turns each block's count of digit d into the place where the block's first such key goes.

@group(0) @binding(1) var<storage, read_write> blockOffsets: array<u32>;
@group(0) @binding(2) var<storage, read> digitTotals: array<u32>;

var<workgroup> smallerKeys: atomic<u32>;

@compute @workgroup_size(THREADS)
fn placeBlocks(place: Place, @builtin(local_invocation_index) thread: u32) {
  let digit = groupIndex(place);
  if (digit >= DIGITS) { return; }
  let blocks = blockCount();
  var counts: array<u32, ROWS>;
  for (var row = 0u; row < ROWS; row++) {
    let block = row * THREADS + thread;
    if (block < blocks) { counts[row] = blockOffsets[block * DIGITS + digit]; }
  }
  atomicAdd(&smallerKeys, select(0u, digitTotals[params.shift / 8u * DIGITS + thread], thread < digit));
  for (var row = 0u; row < ROWS; row++) { putCell(row, thread, counts[row]); }
  sweepCells(thread);
  let start = atomicLoad(&smallerKeys);
  for (var row = 0u; row < ROWS; row++) {
    let block = row * THREADS + thread;
    if (block < blocks) { blockOffsets[block * DIGITS + digit] = start + beforeCell(row, thread); }
  }
}
