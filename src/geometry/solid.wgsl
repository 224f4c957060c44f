// A box or a sphere on the grid. Lengths are in cell widths.
#include "geometry/convex.wgsl"
#include "geometry/grid.wgsl"

fn gaps_to(solid: Solid, place: Place) -> Gaps {
  return Gaps(vector_between(place, solid.low), vector_between(solid.high, place));
}
