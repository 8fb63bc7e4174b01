// The four operators. The host defines Value, OPERATOR and IDENTITY.

struct Params {
  length: u32,
  capacity: u32,
  exclusive: u32,
}

fn apply(left: Value, right: Value) -> Value {
  switch (OPERATOR) {
    case 0u: { return left + right; }
    case 1u: { return left * right; }
    case 2u: { return min(left, right); }
    default: { return max(left, right); }
  }
}
