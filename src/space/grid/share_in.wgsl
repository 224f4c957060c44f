// Writes the cells of such a block that are not zero. Each cell is written by one rank alone.
// Also binds: directory, tiling
#include "gpu/dispatch.wgsl"
#include "space/grid/lookup.wgsl"

var<uniform> run: vec2u;
var<storage, read> block: array<vec4u>;
var<volume, write> field: wide;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let item = first_item(group) + lane;
  let index = item / TILE_CELLS;
  if (index >= run.y) {
    return;
  }
  let value = block[item + index + 1u];
  let slot = find_tile(bitcast<vec3i>(block[index * (TILE_CELLS + 1u)].xyz), 0u);
  if (slot != NO_TILE && any(value != vec4u())) {
    store_field(texel_in(slot, in_block(item % TILE_CELLS, 3u)), value);
  }
}
