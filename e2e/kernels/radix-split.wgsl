var<workgroup> sums: array<array<vec4<u32>, 8>, 2>;
@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) t: u32, @builtin(workgroup_id) group: vec3u) {
  let key = data[group.x * 8 + t];
  let digit = extractBits(key, 0, 2);
  var one = vec4u();
  one[digit] = 1;
  var side = 0;
  sums[side][t] = one;
  for (var gap = 1u; gap < 8; gap += gap) {
    workgroupBarrier();
    sums[1 - side][t] = sums[side][t];
    if t >= gap { sums[side ^ 1][t] += sums[side][t - gap]; }
    side = 1 - side;
  }
  workgroupBarrier();
  let totals = sums[side][7];
  let starts = vec4(0, totals.x, totals.x + totals.y, dot(totals.xyz, vec3(1)));
  out[group.x * 8 + starts[digit] + sums[side][t][digit] - 1] = key;
}
