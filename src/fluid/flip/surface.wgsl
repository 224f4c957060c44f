// The free surface, by the ghost fluid method (Gibou et al. 2002): the pressure is 0 where the surface crosses the line
// between two centres.
#include "fluid/flip/formats.wgsl"

// The share of that line which is in the liquid. A depth at the end of its range is only a bound.
fn liquid_share(liquid: f32, air: f32) -> f32 {
  const KNOWN = FULL_DEPTH - 0.01;
  var share = liquid / (liquid - air);
  if ((liquid < KNOWN) != (air > -KNOWN)) {
    share = select(1.0 + air, liquid, liquid < KNOWN);
  }
  return max(share, 0.5 * LEAST_DEPTH);
}

// The rise of a field across a face that has liquid on at least one side.
fn rise_across(depths: vec2f, values: vec2f) -> f32 {
  if (depths.y < 0.0) {
    return -values.x / liquid_share(depths.x, depths.y);
  }
  if (depths.x < 0.0) {
    return values.y / liquid_share(depths.y, depths.x);
  }
  return values.y - values.x;
}
