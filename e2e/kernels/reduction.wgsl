override WG: u32 = 16;
@id(7) override scale = 2.0;
const_assert 64 % 16 == 0;
var<workgroup> partial: array<u32, WG>;
@compute @workgroup_size(WG, 1, 1,)
fn main(@builtin(local_invocation_index) t: u32, @builtin(global_invocation_id) gid: vec3u, @builtin(num_workgroups) groups: vec3u,) {
  var acc: u32;
  for (var i = gid.x; i < arrayLength(&data); i += WG * groups.x) { acc += data[i]; }
  partial[t] = acc;
  workgroupBarrier();
  var stride = WG >> 1;
  while (stride > 0) {
    if (t < stride) { partial[t] = partial[t] + partial[t + stride]; }
    workgroupBarrier();
    stride /= 2;
  }
  out[gid.x] = partial[t] * u32(scale);
}
