// Scans of the whole array in storage, with a dispatch for each round. The argument is the gap,
// and the length is a power of two.

@compute @workgroup_size(THREADS)
fn doubleReach(place: Place, @builtin(local_invocation_index) thread: u32) {
  let at = elementOf(place, thread);
  if (at >= liveLength()) { return; }
  var sum = input[at];
  if (at >= params.argument) { sum += input[at - params.argument]; }
  output[at] = sum;
}

// The right child of the node that a thread takes, or the length where it has none.
fn rightChild(node: u32) -> u32 {
  let span = 2u * params.argument;
  return select(liveLength(), span * (node + 1u) - 1u, node < liveLength() / span);
}

@compute @workgroup_size(THREADS)
fn sweepUp(place: Place, @builtin(local_invocation_index) thread: u32) {
  let right = rightChild(elementOf(place, thread));
  if (right < liveLength()) { output[right] += output[right - params.argument]; }
}

// The last round adds each value to what came before it, which makes the sums inclusive.
@compute @workgroup_size(THREADS)
fn sweepDown(place: Place, @builtin(local_invocation_index) thread: u32) {
  let right = rightChild(elementOf(place, thread));
  if (right >= liveLength()) { return; }
  let left = right - params.argument;
  var sums = vec2u(output[right], output[right] + output[left]);
  if (params.argument == 1u) { sums += vec2u(input[left], input[right]); }
  output[left] = sums.x;
  output[right] = sums.y;
}
