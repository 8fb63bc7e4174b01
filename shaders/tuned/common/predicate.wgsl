// The test of compaction and prune, on bits alone: float arithmetic could flush a subnormal or
// mistake a NaN. The host turns each comparison into a range of ranks.

struct Predicate {
  lowest: u32,
  span: u32,
  inverted: u32,
}

// 0 for an even float, 1 for an odd one, 2 for a fraction, an infinity or a NaN.
fn floatParity(bits: vec4u) -> vec4u {
  let exponent = (bits >> vec4u(23u)) & vec4u(0xffu);
  let fromUnits = ((bits << vec4u(8u)) | vec4u(0x80000000u)) << (exponent - vec4u(127u));
  var parity = select(vec4u(2u), fromUnits >> vec4u(31u), fromUnits << vec4u(1u) == vec4u(0u));
  parity = select(parity, vec4u(0u), exponent > vec4u(150u));
  parity = select(parity, vec4u(2u), (exponent < vec4u(127u)) | (exponent == vec4u(255u)));
  return select(parity, vec4u(0u), bits << vec4u(1u) == vec4u(0u));
}

fn rank(bits: vec4u) -> vec4u {
  if (BY_PARITY && IS_FLOAT) { return floatParity(bits); }
  if (BY_PARITY) { return bits & vec4u(1u); }
  if (IS_FLOAT) { return bits ^ (bitcast<vec4u>(bitcast<vec4i>(bits) >> vec4u(31u)) | vec4u(0x80000000u)); }
  return bits ^ vec4u(select(0u, 0x80000000u, IS_SIGNED));
}

// 1 for each value of the quad that passes.
fn flagQuad(quad: u32, bits: vec4u) -> vec4u {
  let inRange = rank(bits) - params.predicate.lowest <= vec4u(params.predicate.span);
  return vec4u((inRange != vec4(params.predicate.inverted != 0u)) & liveInQuad(quad));
}

fn countFlags(flags: vec4u) -> u32 {
  return flags.x + flags.y + flags.z + flags.w;
}

fn flagsBefore(flags: vec4u) -> vec4u {
  return vec4u(0u, flags.x, flags.x + flags.y, flags.x + flags.y + flags.z);
}

fn shareOfTile(tile: u32, thread: u32) -> u32 {
  var count = 0u;
  for (var row = 0u; row < ROWS; row++) {
    let quad = quadIndex(tile, row, thread);
    count += countFlags(flagQuad(quad, input[quad]));
  }
  return count;
}
