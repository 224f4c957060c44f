// A position in one word: a byte per axis, 64 steps to a cell, wrapping every four cells. Subtracting
// two words and squaring the bytes as signed numbers gives a rough distance in two instructions.
// Byte 1 is a moat that keeps a borrow out of x from reaching y.
const COARSE_MOAT = 0x100u;

// Truncation moves each difference by less than 1, and a borrow out of y moves z by 1 more, so a true
// distance of 64 reads less than 64 + sqrt(6). The moat adds at most 1 to the square.
const COARSE_REACH_SQUARED = 4417;

fn coarse_code(position: vec3u) -> u32 {
  let bytes = (position >> vec3u(CELL_BITS - 6u)) & vec3u(0xFFu);
  return bytes.x | COARSE_MOAT | (bytes.y << 16u) | (bytes.z << 24u);
}

// 1 if the two may be within one cell's width of each other, else 0. `centre` has no moat.
fn may_be_near(centre: u32, other: u32) -> u32 {
  let difference = other - centre;
  return bitcast<u32>(dot4I8Packed(difference, difference) - COARSE_REACH_SQUARED) >> 31u;
}
