// The part of a solid that bounds a cell of liquid. These areas are the entries of the matrix J that
// takes pressures to forces and torques (Batty, Bertails & Bridson 2007, section 3).
#include "fluid/flip/each_wet_cell.wgsl"
#include "fluid/flip/formats.wgsl"
#include "fluid/flip/stage.wgsl"
#include "fluid/flip/walls.wgsl"
#include "fluid/solid_point.wgsl"

var<volume> cells: rg32uint;

struct WetSurface {
  plane: Plane,
  cell: Cell,
  gaps: WallGaps,
  centre: vec3i, // Of the cell, as a point of the solids
  area: vec3f,   // Into the solid
  arm: vec3f,    // m, from the solid's position
}

// The includer defines WANTED_ROLE and `work_on_surface(texel: vec3i, surface: WetSurface)`.
fn work_on(tile: Tile, local: vec3i) {
  let texel = texel_in(tile.slot, local);
  let plane = plane_at(texel);
  if (!exists(plane) || !has_role(plane.shape, WANTED_ROLE) || (stage == ITERATE && plane.shape < frame.first_body)) {
    return;
  }
  let cell = unpack_cell(textureLoad(cells, texel, 0));
  if (cell.depth > 0.0) {
    let gaps = wall_gaps(cell_in(tile, local));
    let centre = solid_point(place_in(cell_in(tile, local), vec3f(0.5)));
    let arm = arm_from(plane.shape, centre) - flip.cell * plane.distance * plane.normal;
    work_on_surface(texel, WetSurface(plane, cell, gaps, centre, solid_area(gaps, cell.low, cell.high), arm));
  }
}
