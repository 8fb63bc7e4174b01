// The monoid of a scan with no segments.

@group(0) @binding(2) var<storage, read> input: array<vec4<Value>>;
@group(0) @binding(3) var<storage, read_write> output: array<vec4u>;

alias Item = Value;

fn identity() -> Item {
  return IDENTITY;
}

fn combine(left: Item, right: Item) -> Item {
  return apply(left, right);
}

fn loadQuad(quad: u32) -> Quad {
  let values = input[quad];
  return Quad(values.x, values.y, values.z, values.w);
}

fn storeQuad(quad: u32, before: Quad, through: Quad) {
  let inclusive = vec4(through[0], through[1], through[2], through[3]);
  let exclusive = vec4(before[0], before[1], before[2], before[3]);
  storeWords(quad, bitcast<vec4u>(select(inclusive, exclusive, params.exclusive != 0u)));
}
