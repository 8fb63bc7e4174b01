@group(0) @binding(0) var<storage> keys: array<T>;
@group(0) @binding(1) var<storage, read_write> popped: array<T>;
var<workgroup> heap: array<T, N>;
var<workgroup> size: u32;

fn push(key: T) {
  // Push: start at the first free place.
  var i = size;
  heap[i] = key;
  size++;
  // Sift up: Each turn passes a larger parent.
  while (i > 0 && key < heap[(i - 1) / 2]) {
    heap[i] = heap[(i - 1) / 2];
    i = (i - 1) / 2;
    heap[i] = key;
  }
}

fn child(i: u32) -> u32 {
  let left = 2 * i + 1;
  if (left + 1 >= size) { return left; }
  return left + u32(heap[left + 1] < heap[left]);
}

fn pop(place: u32) {
  // Pop: the last key fills the gap at the root.
  popped[place] = heap[0];
  size--;
  let key = heap[size];
  heap[0] = key;
  var i = 0u;
  var c = child(i);
  // Sift down: Each turn passes the smaller child.
  while (c < size && heap[c] < key) {
    heap[i] = heap[c];
    heap[c] = key;
    i = c;
    c = child(i);
  }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) t: u32) {
  // One thread has the heap. The others wait.
  for (var turn = 0u; turn < 2 * N; turn++) {
    if (t == turn % THREADS) {
      if (turn < N) { push(keys[turn]); }
      else { pop(turn - N); }
    }
    workgroupBarrier();
  }
}
