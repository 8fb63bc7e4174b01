alias Key = u32;

fn rank_of(key: Key) -> u32 {
  return select(key, ~key, DESCENDING);
}
