// The monoid of x -> a + b·x, for tree.wgsl. A series' first step takes in its x0 and gets b = 0,
// so all series are scanned as one array, and `a` of a prefix is the answer.

struct Params {
  length: u32,
  capacity: u32,
  series: u32,
}

@group(0) @binding(2) var<storage, read> a: array<vec4f>;
@group(0) @binding(3) var<storage, read> b: array<vec4f>;
@group(0) @binding(4) var<storage, read> x0: array<f32>;
@group(0) @binding(5) var<storage, read_write> output: array<vec4u>;
@group(0) @binding(6) var<storage, read_write> grows: array<atomic<u32>>;

struct Item {
  a: f32,
  b: f32,
  // The largest size of a product of b that ends with this stretch. Up to the first step where it
  // passes MOST_GROWTH no product has overflowed, so that step is always noticed.
  growth: f32,
}

fn identity() -> Item {
  return Item(0.0, 1.0, 1.0);
}

fn combine(left: Item, right: Item) -> Item {
  let carried = vec3(right.a + right.b * left.a, right.b * left.b, abs(right.b) * left.growth);
  // Not left to the product: 0 times an earlier series' overflow would spoil this one.
  let kept = select(carried, vec3(right.a, 0.0, 0.0), right.b == 0.0);
  return Item(kept.x, kept.y, max(kept.z, right.growth));
}

fn stepCount() -> u32 {
  return max(1u, liveLength() / params.series);
}

fn seriesOf(index: u32) -> u32 {
  if (ONE_SERIES) { return 0u; }
  return min(index / stepCount(), params.series - 1u);
}

// Divides once and then counts on, since integer division is slow.
fn seriesInQuad(quad: u32) -> vec4u {
  if (ONE_SERIES) { return vec4u(); }
  let first = seriesOf(quad * 4u);
  let second = first + u32(quad * 4u + 1u == (first + 1u) * stepCount());
  let third = second + u32(quad * 4u + 2u == (second + 1u) * stepCount());
  let fourth = third + u32(quad * 4u + 3u == (third + 1u) * stepCount());
  return min(vec4(first, second, third, fourth), vec4(params.series - 1u));
}

fn itemAt(index: u32, series: u32, added: f32, factor: f32) -> Item {
  let isFirst = index == series * stepCount();
  let first = vec3(added + factor * x0[series], 0.0, max(1.0, abs(factor)));
  let item = select(vec3(added, factor, 1.0), first, isFirst);
  return Item(item.x, item.y, item.z);
}

fn loadQuad(quad: u32) -> Quad {
  let added = a[quad];
  let factors = b[quad];
  let series = seriesInQuad(quad);
  return Quad(
    itemAt(quad * 4u, series.x, added.x, factors.x),
    itemAt(quad * 4u + 1u, series.y, added.y, factors.y),
    itemAt(quad * 4u + 2u, series.z, added.z, factors.z),
    itemAt(quad * 4u + 3u, series.w, added.w, factors.w),
  );
}

fn storeQuad(quad: u32, before: Quad, through: Quad) {
  storeWords(quad, bitcast<vec4u>(vec4(through[0].a, through[1].a, through[2].a, through[3].a)));
  let growth = vec4(through[0].growth, through[1].growth, through[2].growth, through[3].growth);
  let grown = growth > vec4(f32(MOST_GROWTH));
  if (!any(grown)) { return; }
  for (var lane = 0u; lane < 4u; lane++) {
    if (grown[lane]) { atomicStore(&grows[seriesOf(quad * 4u + lane)], 1u); }
  }
}
