// Compound assignment, nested indexing, and the order of side effects.
var<private> calls: u32 = 5;

fn next() -> u32 {
  calls++;
  return calls % 8;
}

@compute @workgroup_size(4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let row = id.x * 16;
  out[row] = data[data[data[id.x] % 64] % 64];
  out[row] += data[1];
  out[row] *= 2654435761u;
  out[row] >>= 3;
  out[row] ^= data[2] << (id.x + 30);
  out[row + 1]--;
  out[row + 1] /= data[3] % 3;
  out[row + 1] %= 1000;
  out[row + 2] |= 12;
  out[row + 2] &= data[id.x];
  out[row + 8 + next()] += next();
  out[row + 8 + next()] = next() * 10 + next();
  out[row + 3] = calls + next() * 100 + calls * 10000;
  _ = next();
  _ = &out;
  out[row + 4] = calls + arrayLength(&data) - id.x * 2 - 1;
}
