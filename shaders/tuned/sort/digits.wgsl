// What the three passes of one round of the radix sort share.

const DIGITS = 256u;

// A block is a run of tiles that one workgroup counts. Their number is capped, to keep the scan short.
struct Params {
  length: u32,
  capacity: u32,
  shift: u32,
  tilesPerBlock: u32,
  flip: u32,
  // 1 where each key carries its own position, and no values are read.
  numbering: u32,
}

fn blockCount() -> u32 {
  return (tileCount() + params.tilesPerBlock - 1u) / params.tilesPerBlock;
}

// Keys travel as they came, and are ranked afresh in each round: that keeps the bits of −0 and NaN.
// `flip` holds the bits to invert for signed keys and for descending order.
fn digitOf(key: u32) -> u32 {
  var rank = key;
  if (IS_FLOAT) {
    let magnitude = key & 0x7fffffffu;
    rank = select(magnitude, 0u - magnitude, key != magnitude);
    rank = select(rank, ~params.flip, magnitude > 0x7f800000u);
  }
  return ((rank >> params.shift) ^ (params.flip >> params.shift)) & (DIGITS - 1u);
}
