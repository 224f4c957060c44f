// Enters the tiles of other ranks in the slots that the host has chosen. One that is here already only loses its ownership.
// Also binds: directory, tile_counts, tile_keys, tile_lists, tiling
#include "gpu/dispatch.wgsl"
#include "space/grid/insert.wgsl"

var<storage, read> items: array<ForeignTile>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (index >= arrayLength(&items)) {
    return;
  }
  let tile = items[index];
  let found = enter(tile.coordinates, tile.level);
  if (found.is_new) {
    atomicStore(&directory[found.entry][2], tile.slot);
  }
  tile_keys[tile.slot] = vec4i(tile.coordinates, i32(tile.level | FOREIGN));
  if (tile.is_listed != 0u) {
    list_coarse(tile.slot, tile.level);
  }
}
