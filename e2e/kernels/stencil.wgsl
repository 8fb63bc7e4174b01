const WEIGHTS = array<f32, 3>(0.25, 0.5, 0.25);
const OFFSETS = array(vec2(-1, 0), vec2(1, 0), vec2(0, -1), vec2(0, 1));
fn value(i: i32) -> f32 { return f32(data[clamp(i, 0, i32(arrayLength(&data)) - 1)] & 0xFFu); }
@compute @workgroup_size(16)
fn main(@builtin(global_invocation_id) id: vec3u) {
  var blur = 0f;
  for (var k = -1; k <= 1; k++) { blur += WEIGHTS[k + 1] * value(i32(id.x) + k); }
  let here = vec2i(i32(id.x) % 8, i32(id.x) / 8);
  for (var k = 0; k < 4; k++) {
    let p = (here + OFFSETS[k] + 8) % 8;
    blur -= value(p.y * 8 + p.x);
  }
  out[id.x] = u32(abs(blur) * 1e2);
}
