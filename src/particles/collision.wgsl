// Plain particles against meshes and all that moves. The solids stand where the step ends, so a particle's
// path is followed as each of them sees it. Particles do not push back.
#include "collision/query.wgsl"

// Kept from these surfaces, which may turn or bend within a step.
fn shape_skin() -> f32 {
  return 0.5 * arena.cell_width;
}

fn solid_point(point: vec3f) -> vec3i {
  return moved_by(vec3i(), point * arena.cell_width);
}

// For a particle with `seconds` of the step left.
fn hit_on_shape(shape: u32, point: vec3f, shift: vec3f, seconds: f32) -> Hit {
  var start = solid_point(point);
  var velocity = vec3f();
  if (shape_at(shape).kind == DEFORMING) {
    let near = nearest_on_shape(shape, start, 2.0 * shape_skin() + length(shift) * arena.cell_width + arena.solid_speed * seconds);
    if (near.shape == NO_SHAPE) {
      return Hit(2.0, Surface(), vec3f());
    }
    velocity = velocity_at_contact(near, start);
  } else {
    velocity = pose_at(shape).velocity + cross(pose_at(shape).spin, arm_from(shape, start) + seconds * pose_at(shape).velocity);
  }
  start = moved_by(start, seconds * velocity);
  let ray = shift * arena.cell_width - seconds * velocity;

  var contact = nearest_on_shape(shape, start, 1.5 * shape_skin());
  var share = 2.0;
  let approach = -dot(ray, contact.normal);
  if (contact.shape != NO_SHAPE && approach > 1e-3 * shape_skin()) {
    share = max(contact.distance - shape_skin(), 0.0) / approach;
    contact.distance = min(contact.distance, shape_skin());
  } else {
    let crossing = first_crossing_of_shape(shape, start, ray);
    if (crossing.share <= 1.0) {
      // It stops a little short, so that it is still on its own side.
      share = max(crossing.share - 0.25 * shape_skin() / length(ray), 0.0);
      contact = contact_of(shape, crossing.face, moved_by(start, share * ray));
    }
  }
  if (share > 1.0 || dot(ray, contact.normal) >= 0.0) {
    return Hit(2.0, Surface(), vec3f());
  }
  let belt = rotated(pose_at(shape).orientation, shape_at(shape).surface_velocity) * f32(shape_at(shape).kind != DEFORMING);
  let sliding = belt - dot(belt, contact.normal) * contact.normal;
  return Hit(share, Surface((contact.distance - shape_skin()) / arena.cell_width + 0.5 * arena.skin, contact.normal), velocity + sliding);
}

fn is_in_mesh_sink(point: vec3f) -> bool {
  var sunk = false;
  for (var shape = frame.walls_end; shape < frame.shapes_end; shape++) {
    if (has_role(shape, SINK)) {
      sunk |= is_in_region(shape, solid_point(point));
    }
  }
  return sunk;
}
