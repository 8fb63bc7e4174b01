@group(0) @binding(0) var<storage> kinds: array<u32>;
@group(0) @binding(1) var<storage> keys: array<T>;
@group(0) @binding(2) var<storage> newKeys: array<T>;
@group(0) @binding(3) var<storage, read_write> status: array<u32>;
@group(0) @binding(4) var<storage, read_write> popped: array<T>;
var<private> heap: array<T, CAPACITY>;
var<private> size: u32;

fn swap(i: u32, j: u32) {
  let held = heap[i];
  heap[i] = heap[j];
  heap[j] = held;
}

fn siftUp(start: u32) {
  var i = start;
  // Sift up: Each turn passes a larger parent.
  while (i > 0 && heap[i] < heap[(i - 1) / 2]) {
    let child = i;
    i = (i - 1) / 2;
    swap(child, i);
  }
}

fn least(i: u32) -> u32 {
  var best = i;
  let end = min(2 * i + 3, size);
  for (var c = 2 * i + 1; c < end; c++) {
    if (heap[c] < heap[best]) { best = c; }
  }
  return best;
}

fn siftDown(start: u32) {
  var i = start;
  // Sift down: Each turn passes the smaller child.
  for (var c = least(i); c != i; c = least(i)) {
    let parent = i;
    i = c;
    swap(parent, i);
  }
}

fn push(op: u32) {
  // Push: start at the first free place, if any.
  if (size == CAPACITY) { status[op] = FULL; return; }
  status[op] = DONE;
  heap[size] = keys[op];
  size++;
  siftUp(size - 1);
}

fn pop(op: u32) {
  // Pop: the last key fills the gap at the root.
  if (size == 0) { status[op] = EMPTY; return; }
  status[op] = POPPED;
  popped[op] = heap[0];
  size--;
  heap[0] = heap[size];
  siftDown(0);
}

fn update(op: u32) {
  // Update: change a key, then mend the order.
  var i = 0u;
  while (i < size && heap[i] != keys[op]) { i++; }
  if (i == size) { status[op] = MISSING; return; }
  status[op] = DONE;
  heap[i] = newKeys[op];
  siftUp(i);
  siftDown(i);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) t: u32) {
  var op = t * (OPS + CAPACITY);
  // Each turn is one operation on this heap.
  for (let end = op + OPS; op < end; op++) {
    if (kinds[op] == PUSH) { push(op); }
    if (kinds[op] == POP) { pop(op); }
    if (kinds[op] == UPDATE) { update(op); }
  }
  // Each turn pops one of the keys that are left.
  for (; size > 0; op++) { pop(op); }
}
