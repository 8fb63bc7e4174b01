// Zeroes at most `cap` of the values that pass. A workgroup draws the tickets of its whole tile at
// once, through `drawTickets` and `ticketsBefore`, which say in what order they are handed out.

struct Params {
  length: u32,
  capacity: u32,
  cap: u32,
  attemptsIndex: u32,
  @align(16) predicate: Predicate,
}

@group(0) @binding(2) var<storage, read> input: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> output: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> attempts: array<atomic<u32>>;

alias PerRow = array<u32, ROWS>;

fn flagQuad(quad: u32, bits: vec4u) -> vec4u {
  return vec4u(vec4(passes(bits.x), passes(bits.y), passes(bits.z), passes(bits.w)) & liveInQuad(quad));
}

fn countQuad(quad: u32, bits: vec4u) -> u32 {
  return dot(flagQuad(quad, bits), vec4u(1u));
}

@compute @workgroup_size(THREADS)
fn prune(place: Place, @builtin(local_invocation_index) thread: u32) {
  let tile = groupIndex(place);
  if (tile >= tileCount()) { return; }
  var quads: array<vec4u, ROWS>;
  for (var row = 0u; row < ROWS; row++) { quads[row] = input[clampQuad(quadIndex(tile, row, thread))]; }
  var wanted: PerRow;
  for (var row = 0u; row < ROWS; row++) { wanted[row] = countQuad(quadIndex(tile, row, thread), quads[row]); }
  let firstTicket = drawTickets(tile, thread, wanted);

  if (firstTicket < params.cap) {
    let before = ticketsBefore(thread, wanted);
    for (var row = 0u; row < ROWS; row++) {
      let flags = flagQuad(quadIndex(tile, row, thread), quads[row]);
      let tickets = firstTicket + before[row] + vec4u(0u, flags.x, flags.x + flags.y, flags.x + flags.y + flags.z);
      quads[row] = select(quads[row], vec4u(0u), (flags == vec4u(1u)) & (tickets < vec4u(params.cap)));
    }
  }
  for (var row = 0u; row < ROWS; row++) { storeWords(quadIndex(tile, row, thread), quads[row]); }
}
