// Moves wide records once, after their keys are sorted. Threads follow the output word by word.

const TILE = THREADS * WORDS;

struct Params {
  length: u32,
  capacity: u32,
  width: u32,
}

@group(0) @binding(1) var<storage, read> order: array<u32>;
@group(0) @binding(2) var<storage, read> records: array<u32>;
@group(0) @binding(3) var<storage, read_write> movedRecords: array<u32>;

@compute @workgroup_size(THREADS)
fn gather(place: Place, @builtin(local_invocation_index) thread: u32) {
  let end = liveLength() * params.width;
  let first = groupIndex(place) * TILE;
  if (first >= end) { return; }
  var words: array<u32, WORDS>;
  for (var step = 0u; step < WORDS; step++) {
    let index = min(first + step * THREADS + thread, end - 1u);
    let record = index / params.width;
    words[step] = records[(order[record] - record) * params.width + index];
  }
  for (var step = 0u; step < WORDS; step++) {
    let index = first + step * THREADS + thread;
    if (index < end) { movedRecords[index] = words[step]; }
  }
}
