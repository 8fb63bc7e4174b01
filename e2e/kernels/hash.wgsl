var<private> state = 0x9E3779B9u;
var<private> history: array<u32, 3> = array(1, 2, 3);
fn random() -> f32 {
  state = state * 747796405 + 2891336453;
  state ^= state >> ((state >> 28) + 4);
  history[state % 3] = state;
  return f32(state >> 16) / 65536;
}
@compute @workgroup_size(8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  state += id.x;
  var hits = 0u;
  for (var i = 0; i < 4; i++) { let p = vec2(random(), random()); hits += u32(p.x + p.y < 1); }
  out[id.x] = hits + (history[0] & ~0xFFu) + (history[2] & ((1 << 4) - 1));
}
