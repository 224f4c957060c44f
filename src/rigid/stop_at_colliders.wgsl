// Contacts are found for the motion that a body has as the step begins. One that is struck in the step might cross a thin
// collider or a wall that it had no contact with, so its centre stops short of any. It keeps its velocity for the next step.
// Also binds: body_grid, frame, integrals, motions, parts, poses, settings, shapes, status, surface_boxes,
//   surface_faces, surface_points, surface_velocities, time_step
#include "collision/rays.wgsl"
#include "rigid/motion.wgsl"

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let body = frame.first_body + first_item(group) + lane;
  if (time_step.dt == 0.0 || body >= frame.spares || !is_present(body)) {
    return;
  }
  let part = part_at(body);
  let shift = motions[body].shift;
  if (part.inner_radius == 0.0 || length(shift) < 0.5 * part.inner_radius || (part.mask & 1u) == 0u) {
    return;
  }
  let way = shift * (1.0 + 0.25 * part.inner_radius / length(shift));
  var share = 2.0;
  for (var turn = 0u; turn < frame.first_body + frame.walls_end - frame.first_wall; turn++) {
    let shape = select(turn, turn - frame.first_body + frame.first_wall, turn >= frame.first_body);
    if (!has_role(shape, MOVES)) {
      let own = first_crossing_of_shape(shape, pose_at(body).position, way).share;
      share = select(share, min(share, own), own > 0.0);
    }
  }
  if (share <= 1.0) {
    motions[body].shift = shift * max(share * length(way) - 0.5 * part.inner_radius, 0.0) / length(shift);
  }
}
