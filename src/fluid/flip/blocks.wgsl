// Among many bodies, a walk through their grid for each cell and each particle would take most of the step. So a workgroup
// takes one walk for a block of 64 cells, which is an eighth of a tile or in two dimensions a whole one.
#include "fluid/flip/model.wgsl"

const BLOCK_CELLS = 64u;
const BLOCK_BITS = select(3u, 2u, THREE_DIMENSIONS);
const BLOCK = vec3i(i32(1u << BLOCK_BITS)) * AXES;

// A block's texels of `body_lists` hold the bodies that its particles may meet in this step. The first has 1 + their count, or
// 0 if there is no list, and the least and the greatest shift that the list holds for. The others have four each.
const MOST_LISTED = 4u * (BLOCK_CELLS - 1u);
const LISTED_SHIFT_SCALE = 8.0;

// The cells of a tile, block by block.
fn in_blocks(index: u32) -> vec3i {
  return BLOCK * in_block(index / BLOCK_CELLS, 1u) + in_block(index % BLOCK_CELLS, BLOCK_BITS);
}
