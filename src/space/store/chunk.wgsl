// A chunk's cell table. Rows run along x, where each cell is cut into slices.
#include "geometry/units.wgsl"

var<uniform> chunk: Chunk;

fn chunk_units(position: vec3u) -> vec3u {
  return units_from(chunk.origin, position);
}

fn chunk_cell(position: vec3u) -> vec3i {
  return cell_of(chunk_units(position));
}

fn place_of(position: vec3u) -> Place {
  return place_near(chunk.origin, position);
}

fn row_entry(y: i32, z: i32) -> u32 {
  return u32((z * chunk.cells.y + y) * chunk.cells.x) << SLICE_BITS;
}

fn slice_of(x_units: u32) -> u32 {
  return x_units >> (CELL_BITS - SLICE_BITS);
}

fn table_entry(position: vec3u) -> u32 {
  let cell = chunk_cell(position);
  return row_entry(cell.y, cell.z) + slice_of(chunk_units(position).x);
}

// Whether the position is at most `rings` cells outside the cells that the chunk owns.
fn is_owned_within(position: vec3u, rings: i32) -> bool {
  return cell_between(chunk_cell(position), chunk.owned_low - rings, chunk.owned_high + rings);
}
