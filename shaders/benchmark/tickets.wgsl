// Every value is below the threshold, so every thread takes a ticket. The argument is the cap.

@group(0) @binding(3) var<storage, read_write> attempts: atomic<u32>;

var<workgroup> wanted: atomic<u32>;
var<workgroup> firstTicket: u32;

fn act(at: u32, ticket: u32) {
  output[at] = select(input[at], 0u, ticket < params.argument);
}

@compute @workgroup_size(THREADS)
fn perThread(place: Place, @builtin(local_invocation_index) thread: u32) {
  let at = elementOf(place, thread);
  if (at < liveLength()) { act(at, atomicAdd(&attempts, 1u)); }
}

// Threads queue up in workgroup memory, and one of them fetches the tickets of all.
@compute @workgroup_size(THREADS)
fn perWorkgroup(place: Place, @builtin(local_invocation_index) thread: u32) {
  let at = elementOf(place, thread);
  var turn = 0u;
  if (at < liveLength()) { turn = atomicAdd(&wanted, 1u); }
  workgroupBarrier();
  if (thread == 0u) { firstTicket = atomicAdd(&attempts, atomicLoad(&wanted)); }
  workgroupBarrier();
  if (at < liveLength()) { act(at, firstTicket + turn); }
}
