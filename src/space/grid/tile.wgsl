// A tile among its neighbours.
#include "space/grid/tiling.wgsl"

var<volume> tile_links: r32uint;

struct Tile {
  slot: u32,
  coordinates: vec3i,
  extent: vec3i,       // In cells; the last tile of a period may have fewer than TILE
  extent_below: vec3i, // Of the tile before it along each axis
}

fn tile_of(slot: u32, coordinates: vec3i, level: u32) -> Tile {
  if (!PERIODIC) {
    return Tile(slot, coordinates, TILE, TILE);
  }
  let period = period_on(level);
  let wraps = period != vec3i();
  return Tile(slot, coordinates, select(TILE, min(period - 8 * coordinates, TILE), wraps),
              select(TILE, ((period - 1) & vec3i(7)) + 1, wraps & (coordinates == vec3i())));
}

// For level 0.
fn cell_in(tile: Tile, local: vec3i) -> vec3i {
  return 8 * tile.coordinates - tiling.offset + local;
}

fn has_cell(tile: Tile, local: vec3i) -> bool {
  return !PERIODIC || all(local < tile.extent);
}

fn neighbour_of(tile: Tile, side: vec3i) -> u32 {
  return textureLoad(tile_links, neighbour_link(tile.slot, side), 0).x;
}

// `local` may lie one cell outside the tile. With a branch round the link, one call's loads would wait for the last one's.
fn texel_near(tile: Tile, local: vec3i) -> vec3i {
  let below = local < vec3i();
  let above = local >= tile.extent;
  let slot = select(tile.slot, neighbour_of(tile, vec3i(above) - vec3i(below)), any(below | above));
  return texel_in(slot, select(select(local, vec3i(), above), tile.extent_below - 1, below));
}

// Where a cell lies in a field that only marked tiles have. The others share the empty slot.
fn marked_texel(texel: vec3i) -> vec3i {
  let place = texel >> (3u * vec3u(AXES));
  return texel_in(textureLoad(tile_links, mark_link(place), 0).x, texel - place * TILE);
}
