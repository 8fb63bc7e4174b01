// The test of compaction and prune, on bits alone: float arithmetic could flush a subnormal or
// mistake a NaN. The host turns each comparison into a range of ranks, which may wrap around.

struct Predicate {
  lowest: u32,
  span: u32,
  inverted: u32,
}

// 0 for an even float, 1 for an odd one, 2 for a fraction, an infinity or a NaN.
fn floatParity(bits: u32) -> u32 {
  let exponent = (bits >> 23u) & 0xffu;
  let fromUnits = ((bits << 8u) | 0x80000000u) << (exponent - 127u);
  var parity = select(2u, fromUnits >> 31u, fromUnits << 1u == 0u);
  parity = select(parity, 0u, exponent > 150u);
  parity = select(parity, 2u, (exponent < 127u) | (exponent == 255u));
  return select(parity, 0u, bits << 1u == 0u);
}

fn rank(bits: u32) -> u32 {
  if (BY_PARITY && IS_FLOAT) { return floatParity(bits); }
  if (BY_PARITY) { return bits & 1u; }
  if (IS_FLOAT) { return bits ^ (u32(i32(bits) >> 31u) | 0x80000000u); }
  return bits;
}

fn passes(bits: u32) -> bool {
  return (rank(bits) - params.predicate.lowest <= params.predicate.span) != (params.predicate.inverted != 0u);
}
