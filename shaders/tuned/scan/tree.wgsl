// A scan by a tree of tiles over any monoid, with the same grouping on every run. The monoid gives:
//   Item, identity() and combine(left, right), which need not commute;
//   loadQuad(quad) -> array<Item, 4>;
//   storeQuad(quad, before, through): for each of the four values, all items before it, and up to it.

// The total of the array, then one item a tile, then one for each branch of FAN tiles.
@group(0) @binding(1) var<storage, read_write> totals: array<Item>;

alias Quad = array<Item, 4>;

fn loadLiveQuad(quad: u32) -> Quad {
  var items = loadQuad(clampQuad(quad));
  let live = liveInQuad(quad);
  for (var lane = 0u; lane < 4u; lane++) {
    if (!live[lane]) { items[lane] = identity(); }
  }
  return items;
}

fn reduceQuad(items: Quad) -> Item {
  return combine(combine(combine(items[0], items[1]), items[2]), items[3]);
}

fn scanQuad(before: Item, items: Quad) -> Quad {
  let first = combine(before, items[0]);
  let second = combine(first, items[1]);
  let third = combine(second, items[2]);
  return Quad(first, second, third, combine(third, items[3]));
}

@compute @workgroup_size(THREADS)
fn reduceTiles(place: Place, @builtin(local_invocation_index) thread: u32) {
  let tile = groupIndex(place);
  if (tile >= tileCount()) { return; }
  var quads: array<Quad, ROWS>;
  for (var row = 0u; row < ROWS; row++) { quads[row] = loadLiveQuad(quadIndex(tile, row, thread)); }
  for (var row = 0u; row < ROWS; row++) { putCell(row, thread, reduceQuad(quads[row])); }
  let total = sweepCells(thread);
  if (thread == 0u) { totals[1u + tile] = total; }
}

fn branchCount() -> u32 {
  return (tileCount() + FAN - 1u) / FAN;
}

fn branchSlot(branch: u32) -> u32 {
  return 1u + tileCount() + branch;
}

// Replaces each of up to FAN totals by all that comes before it, and returns what comes after the last.
fn scanTotals(thread: u32, first: u32, end: u32, carry: Item) -> Item {
  let isLive = thread < FAN && first + thread < end;
  var item = identity();
  if (isLive) { item = totals[first + thread]; }
  let total = sweepThreads(thread, item);
  if (isLive) { totals[first + thread] = combine(carry, beforeThread(thread)); }
  return combine(carry, total);
}

@compute @workgroup_size(THREADS)
fn scanBranches(place: Place, @builtin(local_invocation_index) thread: u32) {
  let branch = groupIndex(place);
  if (branch >= branchCount()) { return; }
  let total = scanTotals(thread, 1u + branch * FAN, branchSlot(0u), identity());
  // A lone branch needs no root.
  if (thread == 0u) { totals[select(branchSlot(branch), 0u, branchCount() == 1u)] = total; }
}

@compute @workgroup_size(THREADS)
fn scanRoot(@builtin(local_invocation_index) thread: u32) {
  if (branchCount() == 1u) { return; }
  var carry = identity();
  for (var branch = 0u; branch < branchCount(); branch += FAN) {
    carry = scanTotals(thread, branchSlot(branch), branchSlot(branchCount()), carry);
  }
  if (thread == 0u) { totals[0] = carry; }
}

@compute @workgroup_size(THREADS)
fn scanTiles(place: Place, @builtin(local_invocation_index) thread: u32) {
  if (groupIndex(place) >= tileCount()) { return; }
  // Back to front: the first pass left the end of the array in the cache.
  let tile = tileCount() - 1u - groupIndex(place);
  var quads: array<Quad, ROWS>;
  for (var row = 0u; row < ROWS; row++) { quads[row] = loadLiveQuad(quadIndex(tile, row, thread)); }
  var beforeTile = identity();
  if (tile > 0u) { beforeTile = totals[1u + tile]; }
  if (tile >= FAN) { beforeTile = combine(totals[branchSlot(tile / FAN)], beforeTile); }
  for (var row = 0u; row < ROWS; row++) { putCell(row, thread, reduceQuad(quads[row])); }
  sweepCells(thread);
  for (var row = 0u; row < ROWS; row++) {
    let before = combine(beforeTile, beforeCell(row, thread));
    let through = scanQuad(before, quads[row]);
    storeQuad(quadIndex(tile, row, thread), Quad(before, through[0], through[1], through[2]), through);
  }
}
