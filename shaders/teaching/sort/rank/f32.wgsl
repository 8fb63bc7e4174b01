// A float's bits. As an f32, NaN or -0 may change.
alias Key = u32;

// Up or down from the middle, so both zeros tie.
fn rank_of(key: Key) -> u32 {
  let size = key & 0x7fffffff;
  // NaN goes after infinity, in both directions.
  if (size > 0x7f800000) { return 0xffc00000; }
  let negative = key != size;
  if (negative == DESCENDING) {
    return 0x80000000 + size;
  }
  return 0x80000000 - size;
}
