// A chunk's particles are sorted by grid cell, in rows along x.
#include "fluid/flip/model.wgsl"
#include "space/store/chunk.wgsl"

struct CellBox {
  low: vec3i,
  high: vec3i, // One past the last
}

fn first_binned_cell() -> vec3i {
  return 2 * chunk.origin * AXES;
}

fn grid_cell_of(position: vec3u) -> vec3i {
  return first_binned_cell() + vec3i(chunk_units(position) >> vec3u(GRID_BITS)) * AXES;
}

fn within_grid_cell(position: vec3u) -> vec3f {
  return vec3f(position & vec3u((1u << GRID_BITS) - 1u)) / UNITS_PER_GRID_CELL;
}

fn bin_of(cell: vec3i) -> u32 {
  let at = cell - first_binned_cell();
  let size = chunk.cells * (AXES + 1);
  return u32((at.z * size.y + at.y) * size.x + at.x);
}

// The grid cells that this chunk fills, with those beyond the sides of the domain that it touches.
fn owned_grid_cells() -> CellBox {
  let low = (chunk.origin + chunk.owned_low) * (AXES + 1);
  let high = (chunk.origin + chunk.owned_high) * (AXES + 1);
  return CellBox(select(low, low - tiling.offset, low == vec3i()), select(high, high + tiling.offset, high == flip.cells));
}

fn owned_part_of(tile: vec3i) -> CellBox {
  let owned = owned_grid_cells();
  let first = 8 * tile - tiling.offset;
  return CellBox(max(first, owned.low), min(first + TILE, owned.high));
}
