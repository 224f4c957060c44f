// Adds the tiles of a block that "space/grid/share_out.wgsl" wrote on another rank.
// Also binds: directory, tile_counts, tile_keys, tile_lists, tiling
#include "gpu/dispatch.wgsl"
#include "space/grid/insert.wgsl"

var<uniform> run: vec2u;
var<storage, read> block: array<vec4i>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (index < run.y) {
    add_tile(block[index * (TILE_CELLS + 1u)].xyz);
  }
}
