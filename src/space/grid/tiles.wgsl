// The tiles by their slots.
#include "space/grid/tile.wgsl"

var<storage, read> tile_keys: array<vec4i>;

fn tile_at(slot: u32) -> Tile {
  return tile_of(slot, tile_keys[slot].xyz, u32(tile_keys[slot].w) & ~(FOREIGN | BORDER));
}

// Several ranks may work on a tile of level 0, so only its owner may add to a sum.
fn is_owned(slot: u32) -> bool {
  return (u32(tile_keys[slot].w) & FOREIGN) == 0u;
}

// One rank alone does not wait for the key.
fn is_in_tiling_region(slot: u32) -> bool {
  return tiling.region == ALL_TILES || (tiling.region == BORDER_TILES) == ((u32(tile_keys[slot].w) & BORDER) != 0u);
}

fn parent_of(slot: u32) -> u32 {
  return textureLoad(tile_links, parent_link(slot), 0).x;
}

// Where a tile's first cell lies in its parent.
fn corner_in_parent(tile: Tile) -> vec3i {
  return 4 * (tile.coordinates & vec3i(1));
}
