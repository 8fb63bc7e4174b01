// Scans ROWS rows of one Item a thread, in row order, over a monoid: Item, identity and combine.
// The tree is fixed, so floats round the same way on every run.

const SPAN = 16u;
const CELLS = ROWS * THREADS;

var<workgroup> cells: array<Item, CELLS + CELLS / 32u>;
var<workgroup> runs: array<Item, THREADS + THREADS / 32u>;
var<workgroup> spans: array<Item, SPAN + 1u>;

// Skips a slot after every 32, so that threads a power of two apart use different memory banks.
fn spread(index: u32) -> u32 {
  return index + index / 32u;
}

fn putCell(row: u32, thread: u32, item: Item) {
  cells[spread(row * THREADS + thread)] = item;
}

// Returns the total of all cells, and leaves exclusive prefixes on each of the three levels.
fn sweepUp(thread: u32) -> Item {
  workgroupBarrier();
  var run = identity();
  let firstCell = spread(thread * ROWS);
  for (var step = 0u; step < ROWS; step++) {
    let item = cells[firstCell + step];
    cells[firstCell + step] = run;
    run = combine(run, item);
  }
  runs[spread(thread)] = run;
  workgroupBarrier();
  if (thread < SPAN) {
    var span = identity();
    let firstRun = spread(thread * SPAN);
    for (var step = 0u; step < SPAN; step++) {
      let item = runs[firstRun + step];
      runs[firstRun + step] = span;
      span = combine(span, item);
    }
    spans[thread] = span;
  }
  workgroupBarrier();
  if (thread == 0u) {
    var total = identity();
    for (var step = 0u; step < SPAN; step++) {
      let item = spans[step];
      spans[step] = total;
      total = combine(total, item);
    }
    spans[SPAN] = total;
  }
  workgroupBarrier();
  return spans[SPAN];
}

// All cells before this one, combined. Valid after sweepUp.
fn beforeCell(row: u32, thread: u32) -> Item {
  let cell = row * THREADS + thread;
  let run = cell / ROWS;
  return combine(combine(spans[run / SPAN], runs[spread(run)]), cells[spread(cell)]);
}
