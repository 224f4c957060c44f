// The solids as they stand at the start of the step.
#include "collision/frame.wgsl"
#include "collision/pose_table.wgsl"
#include "collision/shape_table.wgsl"

var<table> surface_faces;  // Three rows of `surface_points`, and the face's place in its mesh
var<table> surface_points;

// From the nearest periodic image of a shape's position, in units.
fn units_from_shape(shape: u32, point: vec3i) -> vec3i {
  let apart = point - pose_at(shape).position;
  if (shape >= frame.bodies_end || shape_at(shape).kind == DEFORMING) {
    return apart;
  }
  return nearest_image(apart);
}

fn arm_from(shape: u32, point: vec3i) -> vec3f {
  return vec3f(units_from_shape(shape, point)) * frame.unit;
}

// A point as a shape's own `surface_points` count.
fn local_point(shape: u32, point: vec3i) -> vec3i {
  let apart = units_from_shape(shape, point);
  if (pose_at(shape).orientation.w == 1.0 && all(pose_at(shape).orientation.xyz == vec3f())) {
    return apart - shape_at(shape).centre;
  }
  return vec3i(round(rotated_back(pose_at(shape).orientation, vec3f(apart)))) - shape_at(shape).centre;
}

// A face's corners, in metres from a local point.
fn corners_from(face: u32, local: vec3i) -> mat3x3f {
  let rows = load_words(surface_faces, face);
  return mat3x3f(metres_between(local, load_ints(surface_points, rows.x).xyz),
                 metres_between(local, load_ints(surface_points, rows.y).xyz),
                 metres_between(local, load_ints(surface_points, rows.z).xyz));
}
