fn lower_bound(needle: u32) -> i32 {
  var low = 0; var high = 63;
  loop {
    let middle = low + ((high - low) >> 1);
    if low >= high { return low; } else if data[middle] < needle { low = middle + 1; } else { high = middle; }
  }
}
fn kind(n: i32) -> u32 {
  const TWO = 2;
  switch (n % 4) {
    case 0, TWO, { return 1; }
    default { return 2; }
    case 1 { return 3; }
  }
}
@compute @workgroup_size(8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let found = lower_bound(data[id.x]);
  out[id.x] = u32(found) * 16 + kind(found) + 1000 * id.x;
}
