#include "geometry/units.wgsl"

var<uniform> grid: Grid;

// In cell widths, the length in which all geometry is worked.
fn vector_between(start: Place, end: Place) -> vec3f {
  return (vec3f(end.cell - start.cell) + (end.within - start.within)) * grid.stretch;
}
