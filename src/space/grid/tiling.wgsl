// How cells form tiles, and where a tile's texels lie; see sparse_grid.hpp.
var<uniform> tiling: Tiling;

const AXES = vec3i(1, i32(DIMENSIONS) - 2, 1);
const AXIS_STEP = 4u - DIMENSIONS; // From one axis that exists to the next
const TILE = 7 * AXES + 1;
const TILE_CELLS = u32(TILE.x * TILE.y * TILE.z);

// Slot 0 stands for every tile that is missing. Nothing is written there.
const NO_TILE = 0u;

fn unit(axis: u32) -> vec3i {
  return vec3i(vec3u(axis) == vec3u(0u, 1u, 2u));
}

// The place of item `index` in a square or cube that is 2^bits wide.
fn in_block(index: u32, bits: u32) -> vec3i {
  let mask = (1u << bits) - 1u;
  return vec3i(vec3u(index & mask, (index >> bits) & mask, index >> (bits * (DIMENSIONS - 1u)))) * AXES;
}

fn place_in_atlas(slot: u32) -> vec3i {
  let mask = (1u << tiling.atlas_bits) - 1u;
  return vec3i(vec3u(slot & mask, (slot >> tiling.atlas_bits) & mask, slot >> (2u * tiling.atlas_bits)));
}

fn texel_in(slot: u32, local: vec3i) -> vec3i {
  return place_in_atlas(slot) * TILE + local;
}

// The tile of a cell of level 0.
fn tile_over(cell: vec3i) -> vec3i {
  return (cell + tiling.offset) >> vec3u(3u);
}

// In cells of a level; 0 where the axis is not periodic.
fn period_on(level: u32) -> vec3i {
  return (tiling.period + (1 << level) - 1) >> vec3u(level);
}

// Where the list of a level's tiles begins in `tile_lists`.
fn list_start(level: u32) -> u32 {
  return select(0u, tiling.fine_slots + (level - 1u) * (tiling.slots - tiling.fine_slots), level > 0u);
}

// A tile has 4^3 texels of links: its 27 neighbours, and in the last plane its 8 children, its parent and its
// slot among the marked tiles.
fn neighbour_link(slot: u32, side: vec3i) -> vec3i {
  return 4 * place_in_atlas(slot) + side + 1;
}

fn child_link(slot: u32, octant: vec3i) -> vec3i {
  return 4 * place_in_atlas(slot) + vec3i(3, octant.x + 2 * octant.y, octant.z);
}

fn parent_link(slot: u32) -> vec3i {
  return 4 * place_in_atlas(slot) + vec3i(3, 0, 2);
}

fn mark_link(place: vec3i) -> vec3i {
  return 4 * place + vec3i(3, 1, 2);
}

// The directory is a hash table with linear probing. A key is a tile's coordinates and level, in two words of which
// neither is 0.
const MAX_PROBES = 128u;

fn key_of(tile: vec3i, level: u32) -> vec2u {
  let at = bitcast<vec3u>(tile) & vec3u(0x7FFFFu);
  return vec2u(at.x | (at.y << 19u) | 0x80000000u, at.z | ((at.y >> 12u) << 19u) | ((level + 1u) << 26u));
}

fn entry_for(key: vec2u, probe: u32) -> u32 {
  var hash = key.x * 0x9E3779B1u + key.y * 0x85EBCA77u;
  hash = (hash ^ (hash >> 15u)) * 0x2C1B3C6Du;
  return ((hash ^ (hash >> 13u)) + probe) & tiling.directory_mask;
}
