// Zeroes at most `cap` of the values that pass. A workgroup takes the tickets of its whole tile at
// once: from the tiles before it if ORDERED, else from a counter, in whatever order tiles arrive.

const WIDE_SUMS = false;

struct Params {
  length: u32,
  capacity: u32,
  cap: u32,
  @align(16) predicate: Predicate,
}

@group(0) @binding(2) var<storage, read> input: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> output: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> attempts: atomic<u32>;

var<workgroup> drawn: u32;

fn takeTickets(tile: u32, thread: u32, wanted: u32) -> u32 {
  if (thread == 0u) { drawn = atomicAdd(&attempts, wanted); }
  if (ORDERED) { return lookBack(tile, thread, wanted); }
  workgroupBarrier();
  return drawn;
}

@compute @workgroup_size(THREADS)
fn prune(place: Place, @builtin(local_invocation_index) thread: u32) {
  let tile = groupIndex(place);
  if (tile >= tileCount()) { return; }
  var quads: array<vec4u, ROWS>;
  for (var row = 0u; row < ROWS; row++) { quads[row] = input[clampQuad(quadIndex(tile, row, thread))]; }
  for (var row = 0u; row < ROWS; row++) {
    putCell(row, thread, countFlags(flagQuad(quadIndex(tile, row, thread), quads[row])));
  }
  let firstTicket = takeTickets(tile, thread, sweepUp(thread));
  for (var row = 0u; row < ROWS; row++) {
    let quad = quadIndex(tile, row, thread);
    var words = quads[row];
    if (firstTicket < params.cap) {
      let flags = flagQuad(quad, words);
      let tickets = firstTicket + beforeCell(row, thread) + flagsBefore(flags);
      words = select(words, vec4u(0u), (flags == vec4u(1u)) & (tickets < vec4u(params.cap)));
    }
    storeWords(quad, words);
  }
}
