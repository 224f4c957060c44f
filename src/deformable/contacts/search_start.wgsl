// What the searches for rigid surfaces share.
#include "collision/query.wgsl"
#include "deformable/age.wgsl"
#include "deformable/contacts/thickness.wgsl"

@dynamic var<uniform> intervals_done: vec4u;

// The seconds since the time of the poses.
fn elapsed() -> f32 {
  return f32(intervals_done.x) * interval();
}

// A node's thickness now, in m, and the speed at which that grows.
fn growing_thickness(node: u32) -> vec2f {
  let to_grow = max(load_floats(grown_times, node).x - time_step.end_time + time_step.dt - elapsed(), 0.0);
  return full_thickness(node) / GROWING_TIME * vec2f(GROWING_TIME - to_grow, min(to_grow / schedule.interval, 1.0));
}

// m; no surface that is farther can come within the node's thickness in this interval.
fn reach_of(node: u32) -> f32 {
  var speed = 0.0;
  var near = shapes_near(point_of(node), schedule.speed * interval(), frame.bodies_end);
  while (next_shape(&near)) {
    let shape = near.shape;
    speed = max(speed, length(pose_at(shape).velocity) + length(pose_at(shape).spin) * length(shape_at(shape).half_size));
  }
  return full_thickness(node) + (length(velocity_of(node)) + speed + schedule.speed) * (elapsed() + interval());
}

fn friction_on(material: u32, shape: u32) -> f32 {
  return materials[material].root_friction * sqrt(shape_at(shape).friction);
}
