// The monoid of a segmented scan: a stretch that holds a head ignores all that lies before it.

@group(0) @binding(2) var<storage, read> input: array<vec4<Value>>;
@group(0) @binding(3) var<storage, read> heads: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> output: array<vec4u>;

struct Item {
  value: Value,
  hasHead: u32,
}

fn identity() -> Item {
  return Item(IDENTITY, 0u);
}

fn combine(left: Item, right: Item) -> Item {
  let value = select(apply(left.value, right.value), right.value, right.hasHead != 0u);
  return Item(value, left.hasHead | right.hasHead);
}

fn loadQuad(quad: u32) -> Quad {
  let values = input[quad];
  let flags = heads[quad];
  return Quad(Item(values.x, flags.x), Item(values.y, flags.y), Item(values.z, flags.z), Item(values.w, flags.w));
}

fn valuesOf(items: Quad) -> vec4<Value> {
  return vec4(items[0].value, items[1].value, items[2].value, items[3].value);
}

fn storeQuad(quad: u32, before: Quad, through: Quad) {
  var values = valuesOf(through);
  if (params.exclusive != 0u) {
    values = select(valuesOf(before), vec4(IDENTITY), heads[clampQuad(quad)] != vec4u(0u));
  }
  storeWords(quad, bitcast<vec4u>(values));
}
