// A scan in three passes over any monoid, with the same grouping on every run. The monoid gives:
//   Item, identity() and combine(left, right), which need not commute;
//   loadQuad(quad) -> array<Item, 4>;
//   storeQuad(quad, before, through): for each of the four values, all items before it, and up to it.

// The total of the array, then one item a tile.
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

// One workgroup replaces each tile's total by all that comes before the tile.
@compute @workgroup_size(THREADS)
fn scanTotals(@builtin(local_invocation_index) thread: u32) {
  let tiles = tileCount();
  var carry = identity();
  for (var chunk = 0u; chunk * TILE < tiles; chunk++) {
    var quads: array<Quad, ROWS>;
    for (var row = 0u; row < ROWS; row++) {
      for (var lane = 0u; lane < 4u; lane++) {
        let tile = quadIndex(chunk, row, thread) * 4u + lane;
        quads[row][lane] = identity();
        if (tile < tiles) { quads[row][lane] = totals[1u + tile]; }
      }
    }
    for (var row = 0u; row < ROWS; row++) { putCell(row, thread, reduceQuad(quads[row])); }
    let total = sweepCells(thread);
    for (var row = 0u; row < ROWS; row++) {
      var before = combine(carry, beforeCell(row, thread));
      for (var lane = 0u; lane < 4u; lane++) {
        let tile = quadIndex(chunk, row, thread) * 4u + lane;
        if (tile < tiles) { totals[1u + tile] = before; }
        before = combine(before, quads[row][lane]);
      }
    }
    carry = combine(carry, total);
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
  for (var row = 0u; row < ROWS; row++) { putCell(row, thread, reduceQuad(quads[row])); }
  sweepCells(thread);
  for (var row = 0u; row < ROWS; row++) {
    let before = combine(beforeTile, beforeCell(row, thread));
    let through = scanQuad(before, quads[row]);
    storeQuad(quadIndex(tile, row, thread), Quad(before, through[0], through[1], through[2]), through);
  }
}
