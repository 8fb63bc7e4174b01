// Barriers in nested loops and in functions, where the instrumented text must stay uniform.
struct Ids {
  @builtin(local_invocation_id) local: vec3u,
  @builtin(local_invocation_index) index: u32,
}
var<workgroup> tile: array<u32, 8>;
var<workgroup> rounds: array<u32, 2>;

fn steps_for(size: u32) -> u32 {
  var steps = 0u;
  while (1u << steps) < size { steps++; }
  return steps;
}

fn rotate(t: u32, times: u32) {
  for (var turn = 0u; turn < times; turn++) {
    workgroupBarrier();
    let next = tile[(t + 1) % 8];
    workgroupBarrier();
    tile[t] = next + steps_for(t);
  }
}

@compute @workgroup_size(2, 2, 2)
fn main(ids: Ids, @builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let t = ids.index;
  let row = ((group.z * groups.y + group.y) * groups.x + group.x) * 8;
  tile[t] = dot(ids.local, vec3(1, 10, 100));
  if t == 0 { rounds[1] = data[row] % 3; }
  for (var round = 0u; round <= workgroupUniformLoad(&rounds[min(groups.x, 1)]); round++) {
    for (var own = 0u; own < t; own++) { tile[t] += own; }
    rotate(t, select(1, steps_for(8), data[round] % 2 == 0));
  }
  out[row + t] = tile[t];
  storageBarrier();
  let mirrored = out[row + 7 - t];
  storageBarrier();
  out[row + t] += mirrored;
}
