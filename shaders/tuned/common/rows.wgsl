// A tile is ROWS rows of one quad a thread, so neighbouring threads touch neighbouring memory.

const TILE = THREADS * ROWS * 4u;

fn quadIndex(tile: u32, row: u32, thread: u32) -> u32 {
  return (tile * ROWS + row) * THREADS + thread;
}
