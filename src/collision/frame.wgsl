// The solids' points; see records.hpp.
#include "geometry/quaternion.wgsl"

var<uniform> frame: Frame;

fn is_body(shape: u32) -> bool {
  return shape >= frame.first_body && shape < frame.bodies_end;
}

fn metres_between(start: vec3i, end: vec3i) -> vec3f {
  return vec3f(end - start) * frame.unit;
}

// The shortest of the ways that differ from this one by whole periods.
fn nearest_image(apart: vec3i) -> vec3i {
  return apart - frame.period * vec3i(round(vec3f(apart) / vec3f(max(frame.period, vec3i(1)))));
}

fn within_period(point: vec3i) -> vec3i {
  return point - frame.period * (vec3i(point >= frame.period) - vec3i(point < vec3i()));
}

fn moved_by(point: vec3i, metres: vec3f) -> vec3i {
  const LIMIT = i32(FARTHEST_POINT);
  let units = vec3i(clamp(round(metres / frame.unit), vec3f(-f32(LIMIT)), vec3f(f32(LIMIT))));
  return clamp(point + units, vec3i(-LIMIT), vec3i(LIMIT));
}
