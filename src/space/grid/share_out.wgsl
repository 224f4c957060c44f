// Copies a run of tiles of a field into a block: each tile's coordinates, and then its cells.
// Also binds: tiling
#include "gpu/dispatch.wgsl"
#include "space/grid/tiling.wgsl"

var<uniform> run: vec2u; // The first tile, and how many
var<storage, read> tile_keys: array<vec4u>;
var<storage, read_write> block: array<vec4u>;
var<volume> field: wide;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let item = first_item(group) + lane;
  let row = item % (TILE_CELLS + 1u);
  let index = item / (TILE_CELLS + 1u);
  if (index >= run.y) {
    return;
  }
  let slot = 1u + run.x + index;
  if (row == 0u) {
    block[item] = tile_keys[slot];
  } else {
    block[item] = load_field(texel_in(slot, in_block(row - 1u, 3u)));
  }
}
