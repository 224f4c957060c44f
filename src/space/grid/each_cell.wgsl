// The entry point of a kernel over all cells of level 0. The includer defines `work_on(tile: Tile, local: vec3i)`.
#include "gpu/dispatch.wgsl"
#include "space/grid/tiles.wgsl"

var<uniform> tile_totals: TileTotals;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  for (var item = first_item(group) + lane; item < tile_totals.fine * TILE_CELLS; item += items_in_dispatch(group)) {
    let tile = tile_at(1u + item / TILE_CELLS);
    let local = in_block(item % TILE_CELLS, 3u);
    if (has_cell(tile, local) && is_in_tiling_region(tile.slot)) {
      work_on(tile, local);
    }
  }
}
