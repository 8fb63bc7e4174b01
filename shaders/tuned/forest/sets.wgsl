// Union-find that many threads use at once. No thread waits for another: a swap that fails is
// tried again from the new roots.

@group(0) @binding(8) var<storage, read_write> parent: array<atomic<u32>>;

// A shuffle of all words. Linking by it keeps trees shallow, where linking by number or along the
// chosen edges would turn a path of a million vertices into a chain as long.
fn rankOf(vertex: u32) -> u32 {
  var mixed = vertex * 0x9e3779b1u;
  mixed = (mixed ^ (mixed >> 15u)) * 0x85ebca6bu;
  return mixed ^ (mixed >> 13u);
}

// Halves the path on its way. A late store does no harm: an ancestor stays an ancestor.
fn findRoot(start: u32) -> u32 {
  var vertex = start;
  var above = atomicLoad(&parent[vertex]);
  while (above != vertex) {
    let next = atomicLoad(&parent[above]);
    if (next == above) { return above; }
    atomicStore(&parent[vertex], next);
    vertex = next;
    above = atomicLoad(&parent[vertex]);
  }
  return vertex;
}

fn unite(one: u32, other: u32) {
  var roots = vec2(findRoot(one), findRoot(other));
  while (roots.x != roots.y) {
    if (rankOf(roots.x) > rankOf(roots.y)) { roots = roots.yx; }
    let swap = atomicCompareExchangeWeak(&parent[roots.x], roots.x, roots.y);
    if (swap.exchanged) { return; }
    roots = vec2(findRoot(swap.old_value), findRoot(roots.y));
  }
}
