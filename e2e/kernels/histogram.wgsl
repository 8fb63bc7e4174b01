const BINS = 8;
@group(0) @binding(2) var<storage, read_write> spare: array<atomic<u32>>;
var<workgroup> bins: array<atomic<u32>, BINS>;
var<workgroup> most: atomic<u32>;
@compute @workgroup_size(32)
fn main(@builtin(local_invocation_index) t: u32, @builtin(global_invocation_id) id: vec3u) {
  atomicAdd(&bins[(data[id.x] + t) % BINS], t);
  _ = atomicMax(&most, data[id.x] % 100);
  let largest = workgroupUniformLoad(&most);
  if t < BINS {
    atomicAdd(&spare[t], atomicLoad(&bins[t]));
    out[id.x] = atomicLoad(&bins[t]) + largest;
  }
}
