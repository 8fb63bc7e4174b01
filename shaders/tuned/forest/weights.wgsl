// Weights are bound as words, since a float may lose its NaN or be flushed to zero.

const SIGN = 0x80000000u;

// In the order of WEIGHT_TYPES in forest.ts.
const SIGNED = 1u;
const FLOAT = 2u;

fn isNan(bits: u32) -> bool {
  return params.weightType == FLOAT && (bits & ~SIGN) > 0x7f800000u;
}

// A word that orders as the weight does. The two zeros get the same word.
fn keyOf(bits: u32) -> u32 {
  if (params.weightType == FLOAT) { return select(bits | SIGN, ~bits, bits > SIGN); }
  return select(bits, bits ^ SIGN, params.weightType == SIGNED);
}
