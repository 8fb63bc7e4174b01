// The monoid of wrapping sums.

alias Item = u32;

fn identity() -> Item {
  return 0u;
}

fn combine(left: Item, right: Item) -> Item {
  return left + right;
}
