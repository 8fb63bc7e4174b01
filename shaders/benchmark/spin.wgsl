// Arithmetic whose only purpose is to keep the GPU busy.

@group(0) @binding(0) var<storage, read_write> sink: atomic<u32>;

@compute @workgroup_size(64)
fn spin(@builtin(global_invocation_id) id: vec3u) {
  var word = id.x + id.y;
  for (var step = 0u; step < 4096u; step++) { word = (word ^ (word >> 7u)) * 747796405u + step; }
  // The compiler would drop a result that nothing depends on.
  if (word == 0u) { atomicAdd(&sink, 1u); }
}
