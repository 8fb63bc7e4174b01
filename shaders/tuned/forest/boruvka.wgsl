// Borůvka's rounds: every component takes its lightest edge out, the earliest of equals. That order
// has no ties, so the edges taken close no cycle. Atomics hold 32 bits, so weight and position are
// settled in two passes. Needs THREADS, sets.wgsl and weights.wgsl.

const NONE = 0xffffffffu;

struct Params {
  edges: u32,
  capacity: u32,
  vertices: u32,
  weightType: u32,
}

struct Status {
  // The complement of the first faulty edge's position, so that 0 means none.
  fault: atomic<u32>,
  // Whether this round has work, and whether it merged any components. Later rounds return at once.
  searching: atomic<u32>,
  merging: atomic<u32>,
  // One bit an edge.
  chosen: array<atomic<u32>>,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> status: Status;
@group(0) @binding(2) var<storage, read> starts: array<u32>;
@group(0) @binding(3) var<storage, read> ends: array<u32>;
@group(0) @binding(4) var<storage, read> weights: array<u32>;
// Each vertex's root as the round began.
@group(0) @binding(5) var<storage, read_write> component: array<u32>;
@group(0) @binding(6) var<storage, read_write> bestKey: array<atomic<u32>>;
@group(0) @binding(7) var<storage, read_write> bestEdge: array<atomic<u32>>;

// The grid is small and strides over the work, so that an idle round costs next to nothing.
struct Thread {
  @builtin(global_invocation_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
}

fn stride(thread: Thread) -> u32 {
  return thread.groups.x * THREADS;
}

@compute @workgroup_size(THREADS)
fn begin(thread: Thread) {
  for (var edge = thread.id.x; edge < params.edges; edge += stride(thread)) {
    if (max(starts[edge], ends[edge]) >= params.vertices || isNan(weights[edge])) {
      atomicMax(&status.fault, ~edge);
      break;
    }
  }
  for (var vertex = thread.id.x; vertex < params.vertices; vertex += stride(thread)) {
    atomicStore(&parent[vertex], vertex);
  }
  if (thread.id.x == 0u) { atomicStore(&status.merging, 1u); }
}

@compute @workgroup_size(THREADS)
fn label(thread: Thread) {
  let going = atomicLoad(&status.merging) != 0u && atomicLoad(&status.fault) == 0u;
  if (thread.id.x == 0u) { atomicStore(&status.searching, u32(going)); }
  if (!going) { return; }
  for (var vertex = thread.id.x; vertex < params.vertices; vertex += stride(thread)) {
    let root = findRoot(vertex);
    component[vertex] = root;
    if (root == vertex) { atomicStore(&bestKey[vertex], NONE); }
    atomicStore(&bestEdge[vertex], NONE);
  }
}

@compute @workgroup_size(THREADS)
fn findLightest(thread: Thread) {
  if (thread.id.x == 0u) { atomicStore(&status.merging, 0u); }
  if (atomicLoad(&status.searching) == 0u) { return; }
  for (var edge = thread.id.x; edge < params.edges; edge += stride(thread)) {
    let sides = vec2(component[starts[edge]], component[ends[edge]]);
    if (sides.x == sides.y) { continue; }
    let key = keyOf(weights[edge]);
    for (var side = 0u; side < 2u; side++) {
      // Looking first spares a large component a queue of writes to one word.
      if (key < atomicLoad(&bestKey[sides[side]])) { atomicMin(&bestKey[sides[side]], key); }
    }
  }
}

@compute @workgroup_size(THREADS)
fn findEarliest(thread: Thread) {
  if (atomicLoad(&status.searching) == 0u) { return; }
  for (var edge = thread.id.x; edge < params.edges; edge += stride(thread)) {
    let sides = vec2(component[starts[edge]], component[ends[edge]]);
    if (sides.x == sides.y) { continue; }
    let key = keyOf(weights[edge]);
    for (var side = 0u; side < 2u; side++) {
      let root = sides[side];
      if (key == atomicLoad(&bestKey[root]) && edge < atomicLoad(&bestEdge[root])) {
        atomicMin(&bestEdge[root], edge);
      }
    }
  }
}

@compute @workgroup_size(THREADS)
fn merge(thread: Thread) {
  if (atomicLoad(&status.searching) == 0u) { return; }
  var merged = false;
  for (var vertex = thread.id.x; vertex < params.vertices; vertex += stride(thread)) {
    let edge = atomicLoad(&bestEdge[vertex]);
    if (edge == NONE) { continue; }
    atomicOr(&status.chosen[edge / 32u], 1u << (edge % 32u));
    unite(starts[edge], ends[edge]);
    merged = true;
  }
  if (merged && atomicLoad(&status.merging) == 0u) { atomicStore(&status.merging, 1u); }
}
