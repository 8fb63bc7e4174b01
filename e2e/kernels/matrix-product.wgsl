var<workgroup> a: array<array<f32, 4>, 4>;
var<workgroup> b: array<array<f32, 4>, 4>;
@compute @workgroup_size(4, 4)
fn main(@builtin(local_invocation_id) l: vec3u, @builtin(workgroup_id) w: vec3u, @builtin(local_invocation_index) t: u32) {
  var sum = 0.;
  for (var part = 0u; part < 2; part++) {
    a[l.y][l.x] = f32(data[part * 16 + t] & 0xF);
    b[l.y][l.x] = .5f * f32(data[32 + part * 16 + t] % 10);
    workgroupBarrier();
    for (var k: i32 = 0; k < 4; k = k + 1) { sum = fma(a[l.y][k], b[k][l.x], sum); }
    workgroupBarrier();
  }
  out[w.x * 16 + t] = bitcast<u32>(sum);
}
