alias Map = vec2<i32>;
const IDENTITY: Map = Map(1, 0);
var<workgroup> maps: array<Map,8>;
fn then(f: Map, g: Map) -> Map { return Map(f.x * g.x, f.y * g.x + g.y); }
@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) t: u32, @builtin(global_invocation_id) id: vec3u) {
  maps[t] = Map(vec2(data[id.x] % 3 + 1, id.x));
  for (var level = 0u; level < u32(ceil(log2(8.0))); level++) {
    let gap = 1u << level;
    workgroupBarrier();
    let left = select(IDENTITY, maps[max(t, gap) - gap], t >= gap);
    workgroupBarrier();
    maps[t] = then(left, maps[t]);
  }
  out[id.x] = u32(maps[t].y);
}
