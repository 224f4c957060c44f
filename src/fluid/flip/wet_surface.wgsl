// The part of a solid that bounds a cell of liquid or a pore. These areas are the entries of the matrix J that
// takes pressures to forces and torques (Batty, Bertails & Bridson 2007, section 3).
#include "fluid/flip/each_wet_cell.wgsl"
#include "fluid/flip/shut_sides.wgsl"
#include "fluid/flip/stage.wgsl"
#include "fluid/solid_point.wgsl"

var<volume> cells: rg32uint;

struct WetSurface {
  plane: Plane,
  cell: Cell,
  gaps: WallGaps,
  centre: vec3i, // Of the cell, as a point of the solids
  area: vec3f,   // Into the solid
  arm: vec3f,    // m, from the solid's position
  is_nearest: bool,
  is_alone: bool,
}

fn is_coupled(shape: u32) -> bool {
  return select(has_role(shape, WANTED_ROLE), shape >= frame.first_body && (shape < frame.bodies_end) == (WANTED_ROLE == MEASURED), stage == ITERATE);
}

// The includer defines WANTED_ROLE, SUMS_LOADS, `work_on_surface(texel: vec3i, surface: WetSurface) -> f32` and, for the sum of
// what that returns, `finish_cell(texel: vec3i, sum: f32)`.
fn work_on(tile: Tile, local: vec3i) {
  if (SUMS_LOADS && !is_owned(tile.slot)) {
    return;
  }
  let texel = texel_in(tile.slot, local);
  var cell = unpack_cell(textureLoad(cells, texel, 0));
  if (stage != PREDICT && WANTED_ROLE == MEASURED && all(min(cell.low, cell.high) == vec3f(AXES))) {
    return;
  }
  let nearest = plane_at(texel);
  if (!bounds_solids(&cell, nearest)) {
    return;
  }
  let gaps = wall_gaps(cell_in(tile, local));
  let centre = solid_point(place_in(cell_in(tile, local), vec3f(0.5)));
  var rest = solid_area(gaps, cell.low, cell.high);
  var is_alone = true;
  var sum = 0.0;
  for (var side = select(2u * DIMENSIONS, 0u, WANTED_ROLE == MEASURED); side <= 2u * DIMENSIONS; side++) {
    var shut = ShutSide(nearest, rest);
    if (side < 2u * DIMENSIONS) {
      shut = side_of_another(tile, local, nearest, gaps, cell, side);
      if (all(shut.area == vec3f())) {
        continue;
      }
      rest -= shut.area;
      is_alone = false;
    }
    if (is_coupled(shut.plane.shape)) {
      let arm = arm_from(shut.plane.shape, centre) - flip.cell * shut.plane.distance * shut.plane.normal;
      sum += work_on_surface(texel, WetSurface(shut.plane, cell, gaps, centre, shut.area, arm, side == 2u * DIMENSIONS, is_alone));
    }
  }
  finish_cell(texel, sum);
}
