// Where two solids bound a cell, each of its sides is shut by the one that reaches farther over it.
#include "fluid/flip/formats.wgsl"
#include "fluid/flip/walls.wgsl"
#include "space/grid/tile.wgsl"

struct ShutSide {
  plane: Plane, // From this cell's centre
  area: vec3f,  // Into the solid; 0 unless that is another than the nearest
}

// A pore under water is shut all round, so it bounds a solid only where that meets another.
fn bounds_solids(cell: ptr<function, Cell>, plane: Plane) -> bool {
  if (cell.depth <= 0.0) {
    *cell = Cell(vec3f(), vec3f(), cell.depth);
  }
  return exists(plane) && (cell.depth > 0.0 || (plane.is_soaked && is_pore(cell.depth, plane)));
}

// Sides count in pairs for each axis, with the low one first. Cloths and soft bodies take all or nothing.
fn side_of_another(tile: Tile, local: vec3i, own: Plane, gaps: WallGaps, cell: Cell, side: u32) -> ShutSide {
  let way = select(-1, 1, side % 2u == 1u) * unit(side / 2u * AXIS_STEP);
  let shut = select(wall_apertures(gaps, -0.5) - cell.low, wall_apertures(gaps, 0.5) - cell.high, side % 2u == 1u) * vec3f(way) / aspect();
  if (all(abs(shut) < vec3f(1e-3)) || own.deforms) {
    return ShutSide();
  }
  var other = plane_at(texel_near(tile, local + way));
  let offset = vec3f(way) * aspect();
  other.distance = height_over(other, -offset);
  let is_another = exists(other) && other.shape != own.shape && !other.deforms && height_over(other, 0.5 * offset) < height_over(own, 0.5 * offset);
  return ShutSide(other, select(vec3f(), shut, is_another));
}
