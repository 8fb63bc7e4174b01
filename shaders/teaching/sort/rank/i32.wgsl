alias Key = i32;

// With the sign bit flipped, negatives are lowest.
fn rank_of(key: Key) -> u32 {
  let rank = bitcast<u32>(key) ^ 0x80000000;
  return select(rank, ~rank, DESCENDING);
}
