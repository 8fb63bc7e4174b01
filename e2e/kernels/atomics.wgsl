// Every atomic, each thread on cells of its own so that the order does not matter.
struct Cells { unsigned: array<atomic<u32>, 8>, signed: array<atomic<i32>> }
@group(0) @binding(2) var<storage, read_write> spare: Cells;
var<workgroup> local: array<atomic<i32>, 4>;

@compute @workgroup_size(4)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) t: u32) {
  let row = id.x * 16;
  let cell = &spare.unsigned[id.x];
  atomicStore(cell, data[id.x]);
  out[row] = atomicAdd(cell, 0xffffff00);
  out[row + 1] = atomicSub(cell, data[1]);
  out[row + 2] = atomicMax(cell, data[2]);
  out[row + 3] = atomicMin(cell, data[3]);
  out[row + 4] = atomicAnd(cell, data[4]);
  out[row + 5] = atomicOr(cell, data[5]);
  out[row + 6] = atomicXor(cell, data[6]);
  out[row + 7] = atomicExchange(cell, t);
  let failed = atomicCompareExchangeWeak(cell, 99, 1);
  out[row + 8] = failed.old_value + u32(failed.exchanged);
  atomicMin(&spare.signed[id.x], bitcast<i32>(data[id.x]));
  atomicMax(&local[t], atomicLoad(&spare.signed[id.x]) + 5);
  workgroupBarrier();
  out[row + 9] = u32(atomicLoad(&local[3 - t]));
}
