// One thread a series, one step after another. Threads that each read their own series would touch
// memory far apart, so the workgroup moves a tile of `rows` series by `span` steps through its own
// memory. Needs CELLS, and grid.wgsl.

const TILE = CELLS;
const TURNS = (CELLS + THREADS - 1u) / THREADS;

struct Params {
  length: u32,
  capacity: u32,
  series: u32,
  rows: u32,
  span: u32,
  // Whether to redo only the series that the pair scan marked.
  onlyGrowing: u32,
}

@group(0) @binding(1) var<storage, read> a: array<f32>;
@group(0) @binding(2) var<storage, read> b: array<f32>;
@group(0) @binding(3) var<storage, read> x0: array<f32>;
@group(0) @binding(4) var<storage, read_write> output: array<f32>;
@group(0) @binding(5) var<storage, read> grows: array<u32>;

// Holds a on the way in, and x on the way out.
var<workgroup> values: array<f32, CELLS>;
var<workgroup> factors: array<f32, CELLS>;
var<workgroup> marked: u32;

fn isWanted(series: u32) -> bool {
  return params.onlyGrowing == 0u || grows[series] != 0u;
}

// An odd distance between rows puts them in different memory banks.
fn cellOf(row: u32, step: u32) -> u32 {
  return row * (params.span | 1u) + step;
}

// Returns x after `steps` steps of one row. Four are loaded at once, so that only the arithmetic waits.
fn runRow(row: u32, steps: u32, start: f32) -> f32 {
  var x = start;
  var cell = cellOf(row, 0u);
  let end = cell + steps;
  for (; cell + 4u <= end; cell += 4u) {
    let added = vec4(values[cell], values[cell + 1u], values[cell + 2u], values[cell + 3u]);
    let factor = vec4(factors[cell], factors[cell + 1u], factors[cell + 2u], factors[cell + 3u]);
    for (var lane = 0u; lane < 4u; lane++) {
      x = added[lane] + factor[lane] * x;
      values[cell + lane] = x;
    }
  }
  for (; cell < end; cell++) {
    x = values[cell] + factors[cell] * x;
    values[cell] = x;
  }
  return x;
}

@compute @workgroup_size(THREADS)
fn runSeries(place: Place, @builtin(local_invocation_index) thread: u32) {
  let firstSeries = groupIndex(place) * params.rows;
  if (firstSeries >= params.series) { return; }
  let rows = min(params.rows, params.series - firstSeries);
  if (params.onlyGrowing != 0u) {
    if (thread == 0u) {
      for (var row = 0u; row < rows; row++) { marked |= grows[firstSeries + row]; }
    }
    if (workgroupUniformLoad(&marked) == 0u) { return; }
  }

  let steps = liveLength() / params.series;
  var x = x0[firstSeries + min(thread, rows - 1u)];
  for (var start = 0u; start < steps; start += params.span) {
    let span = min(params.span, steps - start);
    let first = firstSeries * steps + start;
    // The row and step of each value that this thread moves. Spare turns load the last value again.
    var spots: array<vec2u, TURNS>;
    var pairs: array<vec2f, TURNS>;
    for (var turn = 0u; turn < TURNS; turn++) {
      let nth = min(turn * THREADS + thread, rows * span - 1u);
      let row = nth / span;
      spots[turn] = vec2(row, nth - row * span);
      let index = first + row * steps + spots[turn].y;
      pairs[turn] = vec2(a[index], b[index]);
    }
    for (var turn = 0u; turn < TURNS; turn++) {
      if (turn * THREADS + thread < rows * span) {
        values[cellOf(spots[turn].x, spots[turn].y)] = pairs[turn].x;
        factors[cellOf(spots[turn].x, spots[turn].y)] = pairs[turn].y;
      }
    }
    workgroupBarrier();
    if (thread < rows) { x = runRow(thread, span, x); }
    workgroupBarrier();
    for (var turn = 0u; turn < TURNS; turn++) {
      let spot = spots[turn];
      if (turn * THREADS + thread < rows * span && isWanted(firstSeries + spot.x)) {
        output[first + spot.x * steps + spot.y] = values[cellOf(spot.x, spot.y)];
      }
    }
    workgroupBarrier();
  }
}
