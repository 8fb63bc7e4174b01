@group(0) @binding(0) var<storage> input: array<T>;
@group(0) @binding(1) var<storage, read_write> output: array<T>;
@group(0) @binding(2) var<storage, read_write> tiles: array<T>;
@group(0) @binding(3) var<storage, read_write> totals: array<T>;

@compute @workgroup_size(TILE)
fn scan_tiles(@builtin(local_invocation_index) t: u32,
              @builtin(workgroup_id) group: vec3u) {
  // Load: each workgroup takes one tile.
  let i = group.x * TILE + t;
  if (i < N) { tiles[i] = input[i]; }

  // Scan tiles: no workgroup looks outside its own.
  for (var gap = 1u; gap < TILE; gap *= 2) {
    let busy = t >= gap && i < N;
    var left = IDENTITY;
    storageBarrier();
    if (busy) { left = tiles[i - gap]; }
    storageBarrier();
    if (busy) { tiles[i] = combine(left, tiles[i]); }
  }
}

@compute @workgroup_size(TILES)
fn scan_totals(@builtin(local_invocation_index) t: u32) {
  // Collect: a tile's last cell is its total.
  totals[t] = tiles[min((t + 1) * TILE, N) - 1];

  // Scan totals: they fit in one workgroup.
  for (var gap = 1u; gap < TILES; gap *= 2) {
    var left = IDENTITY;
    storageBarrier();
    if (t >= gap) { left = totals[t - gap]; }
    storageBarrier();
    if (t >= gap) { totals[t] = combine(left, totals[t]); }
  }
}

@compute @workgroup_size(TILE)
fn add_back(@builtin(global_invocation_id) id: vec3u) {
  // Add back: take in all the tiles before.
  if (id.x >= N) { return; }
  if (!INCLUSIVE && is_start(id.x)) {
    output[id.x] = IDENTITY;
    return;
  }
  let i = select(id.x - 1, id.x, INCLUSIVE);
  if (i < TILE) { output[id.x] = tiles[i]; }
  else { output[id.x] = combine(totals[i / TILE - 1], tiles[i]); }
}
