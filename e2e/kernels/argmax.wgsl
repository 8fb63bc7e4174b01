struct Best { value: i32, index: u32, };
alias Row = array<Best, 8>;
var<workgroup> best: Row;
@must_use fn better(a: Best, b: Best) -> Best {
  if (b.value > a.value || (b.value == a.value && b.index < a.index)) { return b; } else { return a; }
}
@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) t: u32, @builtin(global_invocation_id) id: vec3u) {
  best[t].value = bitcast<i32>(data[id.x]);
  best[t].index = id.x;
  for (var s = 4u; s >= 1u; s = s >> 1u) {
    workgroupBarrier();
    if t < s { best[t] = better(best[t], best[t + s]); }
  }
  let all = workgroupUniformLoad(&best);
  out[id.x] = all[t].index + 100 * all[0].index;
}
