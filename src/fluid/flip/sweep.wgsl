#include "fluid/flip/time.wgsl"
#include "fluid/solid_point.wgsl"

// How far a shape's surface may move in this step, in m. The water may speed a body up to its own speed.
fn sweep_of(shape: u32) -> f32 {
  if (shapes[shape].kind == DEFORMING || shape >= frame.first_body) {
    return 3.0 * flip.cell + clock.step * length(poses[shape].velocity);
  }
  return 1.5 * clock.step * (length(poses[shape].velocity) + length(poses[shape].spin) * length(shapes[shape].half_size));
}
