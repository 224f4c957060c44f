// Lengths count in widths of a grid cell, h, unless they are marked. Along a periodic axis a cell is `grid.stretch` of
// those. A face belongs to the cell above it. Pressures are impulses per mass, q = p t / (rho h), in m/s.
#include "fluid/model.wgsl"
#include "geometry/grid.wgsl"
#include "space/grid/tiling.wgsl"

var<uniform> flip: Flip;

const CORNERS = 1u << DIMENSIONS;

// Within this distance of a solid, a particle reads faces that the solid has stopped.
const SPRAY_RANGE = 1.0;

// A cell of the particles' store holds two grid cells along each axis.
const GRID_BITS = CELL_BITS - 1u;
const UNITS_PER_GRID_CELL = f32(1u << GRID_BITS);

// `within` is in cells from the cell's least corner.
fn place_in(cell: vec3i, within: vec3f) -> Place {
  return Place(cell >> vec3u(1u), 0.5 * (vec3f(cell & vec3i(1)) + within) * vec3f(AXES));
}

// The sides of a cell.
fn aspect() -> vec3f {
  if (PERIODIC) {
    return grid.stretch;
  }
  return vec3f(1.0);
}

// Where a cell's face across an axis lies, from the cell's centre.
fn to_face(axis: u32) -> vec3f {
  return -0.5 * vec3f(unit(axis)) * aspect();
}

// A cell and those that touch it, as offsets from that cell.
const CELLS_AROUND = select(9u, 27u, THREE_DIMENSIONS);

fn side_at(index: u32) -> vec3i {
  return (vec3i(vec3u(index % 3u, index / 9u, index / 3u % 3u)) - 1) * AXES;
}

fn index_of_side(side: vec3i) -> u32 {
  return u32(dot(side + AXES, vec3i(1, 9, 3)));
}
