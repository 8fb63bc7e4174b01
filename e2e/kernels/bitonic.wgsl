var<workgroup> keys: array<u32, 16>;
fn order(i: u32, j: u32, up: bool) {
  let a = &keys[i]; let b = &keys[j];
  if ((*a > *b) == up) { let held = *a; *a = *b; *b = held; }
}
@compute @workgroup_size(16)
fn main(@builtin(local_invocation_index) i: u32, @builtin(global_invocation_id) id: vec3u) {
  keys[i] = data[id.x];
  for (var k = 2u; k <= 16u; k *= 2u) {
    for (var j = k>>1; j>0; j>>=1) {
      workgroupBarrier();
      if ((i^j) > i) { order(i, i^j, (i&k) == 0); }
    }
  }
  workgroupBarrier();
  out[id.x] = keys[i];
}
