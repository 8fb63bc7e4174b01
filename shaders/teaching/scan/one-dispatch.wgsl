@group(0) @binding(0)
var<storage> input: array<T>;
@group(0) @binding(1)
var<storage, read_write> output: array<T>;
@group(0) @binding(2)
var<storage, read_write> totals: array<T>;
var<workgroup> sums: array<T, TILE>;

@compute @workgroup_size(TILE)
fn main(@builtin(local_invocation_index) t: u32,
        @builtin(workgroup_id) group: vec3u) {
  // Load: each workgroup takes one tile.
  let i = group.x * TILE + t;
  if (i < N) { sums[t] = input[i]; }

  // Scan tiles: none looks outside its own.
  for (var gap = 1u; gap < TILE; gap *= 2) {
    let busy = t >= gap && i < N;
    var left = IDENTITY;
    workgroupBarrier();
    if (busy) { left = sums[t - gap]; }
    workgroupBarrier();
    if (busy) { sums[t] = combine(left, sums[t]); }
  }

  // Publish: a tile's last cell is its total.
  workgroupBarrier();
  if (t == TILE - 1) { totals[group.x] = sums[t]; }

  // Add back: broken, as no barrier can wait
  // for another workgroup.
  storageBarrier();
  if (i >= N) { return; }
  var sum = IDENTITY;
  for (var tile = 0u; tile < group.x; tile++) {
    sum = combine(sum, totals[tile]);
  }
  if (INCLUSIVE) { sum = combine(sum, sums[t]); }
  else if (is_start(i)) { sum = IDENTITY; }
  else if (t > 0) { sum = combine(sum, sums[t - 1]); }
  output[i] = sum;
}
