// All control flow, with accesses in conditions and loop headers.
diagnostic(off, derivative_uniformity);
var<private> noted: u32;

fn note(digit: u32, result: bool) -> bool {
  noted = noted * 10 + digit;
  return result;
}

@compute @workgroup_size(4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let row = id.x * 16;
  let odd = data[id.x] % 2 == 1;
  if (note(1, odd) && note(2, id.x > 3)) || (note(3, id.x < 2 * 1 + 4) && !note(4, odd)) { note(5, true); }
  else if note(6, id.x == 7) | note(7, false) { note(8, true); }
  out[row] = noted + select(u32(note(1, odd)), u32(note(2, odd)), note(3, odd)) + noted;

  for (out[row + 1] = data[id.x] % 3; out[row + 1] < data[id.x + 1] % 7; out[row + 1] += 1 + data[0] % 2) {
    if out[row + 1] == 2 { continue; }
    out[row + 2] += out[row + 1];
  }
  while out[row + 3] < 5 && data[out[row + 3]] % 5 != 0 { out[row + 3]++; }

  var turn = 0;
  // Each turn takes another case.
  loop {
    let stride = turn % 2 + 1;
    switch turn - i32(id.x) {
      case -1, 1: { continue; }
      case 2: { if odd { break; } out[row + 4] += 1; }
      case 5: { return; }
      case 3, default: { out[row + 5] += u32(turn); }
    }
    out[row + 6]++;
    continuing {
      turn += stride;
      break if turn > 4 + i32(data[id.x] % 4);
    }
  }
  if false { out[row + 7] = 1; } else if true { out[row + 7] = 2; }
  for (;;) { out[row + 8] = u32(u32(id.x<row)>0); break; }
}
