fn before(keys: ptr<storage, array<u32>, read>, j: u32, i: u32) -> bool {
  return (*keys)[j] < (*keys)[i] || ((*keys)[j] == (*keys)[i] && j < i);
}
fn put(to: ptr<storage, array<u32>, read_write>, at: u32, value: u32) { if at < arrayLength(to) { to[at] = value; } }
@compute @workgroup_size(8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  var rank = 0u;
  for (var j = 0u; j < 16; j++) { rank += select(0u, 1u, before(&data, j, id.x)); }
  put(&out, rank, data[id.x]);
}
