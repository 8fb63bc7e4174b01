// Struct fields, padding, vectors, and arrays inside structs.
struct Inner { flag: u32, at: vec3i, @size(16) weight: f32, @align(32) pair: vec2u }
struct Table { count: u32, rows: array<array<i32, 3>, 8>, items: array<Inner> }
struct Marked { seen: bool, values: array<u32, 2> }
struct Settings { scale: f32, steps: array<vec4u, 2> }
@group(1) @binding(3) var<storage, read_write> spare: Table;
@group(0) @binding(7) var<uniform> settings: Settings;
var<workgroup> marks: array<Marked, 4>;

@compute @workgroup_size(4)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) t: u32) {
  var item = Inner(data[id.x], vec3(-1, 2, i32(t)), 0.5, vec2u(t));
  item.at[t % 3] -= 7;
  item.weight *= settings.scale;
  item.pair = item.pair.yx + settings.steps[t % 2].zw;
  spare.items[id.x] = item;
  spare.items[id.x].at.g *= 3;
  spare.items[id.x].pair[t & 1] += 100;
  spare.rows[id.x] = array(item.at.x, 5, spare.items[id.x].at.zyx.y);
  if id.x == 0 { spare.count = arrayLength(&spare.items); }

  marks[t] = Marked(t % 2 == 0, array(t, data[t]));
  workgroupBarrier();
  var other = marks[3 - t];
  other.values[t % 2]++;
  let copy = spare.rows[id.x];
  out[id.x] = select(other.values[0], other.values[1], other.seen) + u32(copy[t % 3]);
}
