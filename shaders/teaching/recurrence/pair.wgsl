// A pair is the rule x -> a + b * x.
struct T { a: f32, b: f32 }
const IDENTITY = T(0, 1);

fn combine(first: T, then: T) -> T {
  return T(then.a + then.b * first.a, then.b * first.b);
}

// The rest is the prefix sum's kernel, unchanged.
