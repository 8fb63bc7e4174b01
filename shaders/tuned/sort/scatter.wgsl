// Moves one tile's keys to their places. The tile is first put in order in workgroup memory, so that
// neighbouring threads write to neighbouring words. A ranking file gives `pool`, `keyIndex` and `rankKeys`.

@group(0) @binding(1) var<storage, read> keys: array<u32>;
@group(0) @binding(2) var<storage, read> tileOffsets: array<u32>;
@group(0) @binding(3) var<storage, read> blockOffsets: array<u32>;
@group(0) @binding(4) var<storage, read_write> movedKeys: array<u32>;
@group(0) @binding(5) var<storage, read> values: array<u32>;
@group(0) @binding(6) var<storage, read_write> movedValues: array<u32>;

const CARRY_NOTHING = 0u;
const CARRY_POSITIONS = 1u;

alias PerKey = array<u32, KEYS>;

@compute @workgroup_size(THREADS)
fn scatter(place: Place, @builtin(local_invocation_index) thread: u32) {
  let tile = groupIndex(place);
  if (tile >= tileCount() || liveLength() == 0u) { return; }
  let first = tile * TILE;
  let live = min(TILE, liveLength() - first);

  // Padding has the last digit in every round, and comes last in the tile, so it stays last.
  let padding = select(~params.flip, 0x7fffffffu, IS_FLOAT);
  var held: PerKey;
  for (var step = 0u; step < KEYS; step++) {
    let index = keyIndex(thread, step);
    held[step] = select(padding, keys[first + min(index, live - 1u)], index < live);
  }
  let destination = tileOffsets[tile * DIGITS + thread] + blockOffsets[tile / params.tilesPerBlock * DIGITS + thread];

  var slots: PerKey;
  let digitStart = rankKeys(thread, &held, &slots);
  workgroupBarrier();
  atomicStore(&pool[TILE + thread], destination - digitStart);
  for (var step = 0u; step < KEYS; step++) { atomicStore(&pool[slots[step]], held[step]); }
  if (CARRY != CARRY_NOTHING) {
    for (var step = 0u; step < KEYS; step++) {
      held[step] = first + min(keyIndex(thread, step), live - 1u);
      if (CARRY != CARRY_POSITIONS) { held[step] = values[held[step]]; }
    }
  }
  workgroupBarrier();

  var places: PerKey;
  for (var step = 0u; step < KEYS; step++) {
    let slot = step * THREADS + thread;
    let key = atomicLoad(&pool[slot]);
    places[step] = slot + atomicLoad(&pool[TILE + digitOf(key)]);
    if (slot < live) { movedKeys[places[step]] = key; }
  }
  if (CARRY == CARRY_NOTHING) { return; }

  workgroupBarrier();
  for (var step = 0u; step < KEYS; step++) { atomicStore(&pool[slots[step]], held[step]); }
  workgroupBarrier();
  for (var step = 0u; step < KEYS; step++) {
    let slot = step * THREADS + thread;
    if (slot < live) { movedValues[places[step]] = atomicLoad(&pool[slot]); }
  }
}
