@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;
@group(0) @binding(2) var<storage> factors: array<u32>;

// The map that takes x to a + b * x.
struct Map { a: u32, b: u32 }
var<workgroup> maps: array<Map, N>;

// One map that does what first and then second do.
fn compose(first: Map, second: Map) -> Map {
  //- return Map(first.a + second.a, first.b * second.b);
  return Map(second.a + second.b * first.a, second.b * first.b); //+
}

@compute @workgroup_size(N)
fn main(@builtin(local_invocation_index) t: u32) {
  // Load: one time step a thread.
  maps[t] = Map(input[t], factors[t]);

  // Double: reach twice as far back each round.
  for (var gap = 1u; gap < N; gap *= 2) {
    workgroupBarrier();
    var earlier = Map(0, 1);
    if (t >= gap) { earlier = maps[t - gap]; }
    workgroupBarrier();
    if (t >= gap) { maps[t] = compose(earlier, maps[t]); }
  }

  // Apply: each map now leads from the start.
  workgroupBarrier();
  output[t] = maps[t].a + maps[t].b * X0;
}
