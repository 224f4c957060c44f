// The entry point of a kernel in which a workgroup takes one listed tile of a level at a time. The includer defines
// `is_wanted()`, which must be uniform, and `work_on_tile(tile: Tile, lane: u32)`.
#include "gpu/dispatch.wgsl"
#include "space/grid/tiles.wgsl"

var<uniform> level: u32;
var<storage, read> tile_lists: array<u32>;
var<storage, read> tile_counts: TileCountsView;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let count = select(0u, tile_counts.listed[level], is_wanted());
  for (var index = group_index(group); index < count; index += group.count.x * group.count.y) {
    let slot = tile_lists[list_start(level) + index];
    if (is_in_tiling_region(slot)) {
      work_on_tile(tile_at(slot), lane);
    }
  }
}
