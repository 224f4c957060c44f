// The entry point of a kernel over the cells of the tiles that have liquid. The includer defines `is_wanted()` and
// `work_on(tile: Tile, local: vec3i)`.
#include "space/grid/each_listed.wgsl"

fn work_on_tile(tile: Tile, lane: u32) {
  for (var index = lane; index < TILE_CELLS; index += WORKGROUP_SIZE) {
    if (has_cell(tile, in_block(index, 3u))) {
      work_on(tile, in_block(index, 3u));
    }
  }
}
