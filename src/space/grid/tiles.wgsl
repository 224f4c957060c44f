// The tiles by their slots.
#include "space/grid/tile.wgsl"

var<storage, read> tile_keys: array<vec4i>;

fn tile_at(slot: u32) -> Tile {
  return tile_of(slot, tile_keys[slot].xyz, u32(tile_keys[slot].w));
}

fn parent_of(slot: u32) -> u32 {
  return textureLoad(tile_links, parent_link(slot), 0).x;
}

// Where a tile's first cell lies in its parent.
fn corner_in_parent(tile: Tile) -> vec3i {
  return 4 * (tile.coordinates & vec3i(1));
}
