const N = 16u;
var<workgroup> s: array<u32, N>;
@compute @workgroup_size(N / 2)
fn main(@builtin(local_invocation_id) lid: vec3<u32>, @builtin(workgroup_id) wid: vec3<u32>) {
  let t = lid.x; let base = wid.x * N;
  s[2*t] = data[base + 2*t]; s[2*t+1] = data[base + 2*t+1];
  for (var d = 1u; d<N; d <<= 1u) {
    workgroupBarrier();
    let pivot = (t/d)*2u*d + d - 1u;
    s[pivot + 1u + t%d] += s[pivot];
  }
  workgroupBarrier();
  for (var k = 0u; k<2u; k+=1u) { out[base + 2*t + k] = s[2*t + k]; }
}
