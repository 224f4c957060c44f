#include "fluid/flip/time.wgsl"
#include "fluid/solid_point.wgsl"

const BODY_SWEEP = 3.0; // Cells

// How far a shape's surface may move in this step, in m. The water may speed a body up to its own speed.
fn sweep_of(shape: u32) -> f32 {
  if (shape_at(shape).kind == DEFORMING || shape >= frame.first_body) {
    return BODY_SWEEP * flip.cell + clock.step * length(pose_at(shape).velocity);
  }
  return 1.5 * clock.step * (length(pose_at(shape).velocity) + length(pose_at(shape).spin) * length(shape_at(shape).half_size));
}
