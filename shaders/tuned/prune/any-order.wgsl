// Tickets from one counter, in whatever order the tiles arrive: one atomic a tile, not one a value.

var<workgroup> drawn: u32;

fn drawTickets(tile: u32, thread: u32, wanted: PerRow) -> u32 {
  var own = 0u;
  for (var row = 0u; row < ROWS; row++) { own += wanted[row]; }
  let total = sweepThreads(thread, own);
  if (thread == 0u) { drawn = atomicAdd(&attempts[params.attemptsIndex], total); }
  return workgroupUniformLoad(&drawn);
}

fn ticketsBefore(thread: u32, wanted: PerRow) -> PerRow {
  var before: PerRow;
  before[0] = beforeThread(thread);
  for (var row = 1u; row < ROWS; row++) { before[row] = before[row - 1u] + wanted[row - 1u]; }
  return before;
}
