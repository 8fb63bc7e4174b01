@group(0) @binding(0) var<storage> input: array<T>;
@group(0) @binding(1) var<storage, read_write> flags: array<u32>;
@group(0) @binding(2) var<storage, read_write> offsets: array<u32>;
@group(0) @binding(3) var<storage, read_write> output: array<T>;
@group(0) @binding(4) var<storage, read_write> count: u32;

@compute @workgroup_size(N)
fn flag(@builtin(local_invocation_index) i: u32) {
  // Flag: 1 for each value to keep.
  flags[i] = u32(keeps(input[i]));
}

@compute @workgroup_size(N)
fn scan(@builtin(local_invocation_index) i: u32) {
  // Shift: a value must not count itself.
  if (i == 0) { offsets[i] = 0; }
  else { offsets[i] = flags[i - 1]; }

  // Scan: add up the flags to the left.
  for (var gap = 1u; gap < N; gap *= 2) {
    var left = 0u;
    storageBarrier();
    if (i >= gap) { left = offsets[i - gap]; }
    storageBarrier();
    if (i >= gap) { offsets[i] = left + offsets[i]; }
  }
}

@compute @workgroup_size(N)
fn scatter(@builtin(local_invocation_index) i: u32) {
  // Scatter: no two survivors share an offset.
  if (flags[i] == 1) {
    output[offsets[i]] = input[i];
  }
  if (i == N - 1) { count = offsets[i] + flags[i]; }
}
