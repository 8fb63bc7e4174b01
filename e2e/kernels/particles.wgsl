struct Particle { position: vec3<f32>, mass: f32, velocity: vec2<f32> }
struct Settings { dt: f32, steps: vec4u, more: vec4<u32> }
@binding(2) @group(0) var<storage, read_write> spare: array<Particle>;
@group(1) @binding(0) var<uniform> settings: Settings;
const GRAVITY = Particle(vec3f(0, -2, 0), 1, vec2f());
fn advance(p: ptr<function, Particle>) {
  p.velocity += GRAVITY.position.xy * settings.dt;
  (*p).position += vec3((*p).velocity, 0.0) * settings.dt;
  p.position.z = -p.position.y / 2;
}
@compute @workgroup_size(4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&spare)) { return; };
  var p: Particle;
  p.velocity.x = f32(id.x);
  for (var i = 0u; i < settings.steps.y; i++) { advance(&p); }
  spare[id.x] = p;
  let stored = &spare[id.x];
  stored.mass = 2;
  out[id.x] = u32(stored.position.x * stored.mass) + settings.more[id.x % 4];
}
