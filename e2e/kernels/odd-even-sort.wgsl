var<workgroup> keys: array<u32, 8>;
var<workgroup> swapped: array<bool, 4>;
var<workgroup> again: bool;
fn pass_over(cells: ptr<workgroup, array<u32, 8>>, i: u32) -> bool {
  if i + 1 >= 8 || cells[i] <= cells[i + 1] { return false; }
  let pair = vec2(cells[i], cells[i + 1]).yx;
  cells[i] = pair[0]; cells[i + 1] = pair[1];
  return true;
}
@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) t: u32, @builtin(global_invocation_id) id: vec3u) {
  keys[2 * t] = data[2 * id.x]; keys[2 * t + 1] = data[2 * id.x + 1];
  loop {
    swapped[t] = pass_over(&keys, 2 * t);
    workgroupBarrier();
    swapped[t] |= pass_over(&keys, 2 * t + 1);
    workgroupBarrier();
    if t == 0 { again = swapped[0] || swapped[1] || swapped[2] || swapped[3]; }
    continuing { break if !workgroupUniformLoad(&again); }
  }
  out[2 * id.x] = keys[2 * t]; out[2 * id.x + 1] = keys[2 * t + 1];
}
