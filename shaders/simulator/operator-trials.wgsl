// Tries out a custom operator on the simulator.
@group(0) @binding(0) var<storage> input: array<T>;
@group(0) @binding(1) var<storage> heads: array<u32>;
@group(0) @binding(2) var<storage, read_write> output: array<T>;
@group(0) @binding(3) var<storage, read_write> carry: T;

@compute @workgroup_size(1)
fn serial() {
  var running = carry;
  for (var i = 0u; i < arrayLength(&input); i++) {
    let value = input[i];
    if (heads[i] == 1) {
      output[i] = select(IDENTITY, value, INCLUSIVE);
      running = value;
    } else {
      let next = combine(running, value);
      output[i] = select(running, next, INCLUSIVE);
      running = next;
    }
  }
  carry = running;
}

// Each trial is three values in, and the two sides of two laws out.
@compute @workgroup_size(1)
fn laws() {
  carry = IDENTITY;
  for (var i = 0u; i < arrayLength(&input) / 3; i++) {
    let a = input[3 * i];
    let b = input[3 * i + 1];
    let c = input[3 * i + 2];
    output[4 * i] = combine(combine(a, b), c);
    output[4 * i + 1] = combine(a, combine(b, c));
    output[4 * i + 2] = combine(IDENTITY, a);
    output[4 * i + 3] = combine(a, IDENTITY);
  }
}
