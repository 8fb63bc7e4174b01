const TILE = 4;
var<workgroup> tile: array<array<u32, TILE + 1>, TILE>;
fn at(p: vec2u, width: u32) -> u32 { return p.y * width + p.x; }
@compute @workgroup_size(TILE, TILE)
fn main(@builtin(local_invocation_id) l: vec3u, @builtin(workgroup_id) w: vec3u, @builtin(global_invocation_id) g: vec3u) {
  if all(g.xy < vec2(7, 4)) { tile[l.y][l.x] = data[at(g.xy, 7)]; }
  workgroupBarrier();
  let to = w.yx * TILE + l.xy;
  if any(to >= vec2u(4, 7)) { return; }
  out[at(to, 4)] = tile[l.x][l.y];
}
