// The solids as they stand at the start of the step.
#include "gpu/table.wgsl"
#include "collision/frame.wgsl"

var<uniform> shapes: array<CollisionShape, MAX_SHAPES>;
var<uniform> poses: array<Pose, MAX_SHAPES>;
var<table> surface_faces;  // Three rows of `surface_points`, and the face's place in its mesh
var<table> surface_points;

fn has_role(shape: u32, roles: u32) -> bool {
  return (shapes[shape].roles & roles) != 0u;
}

// From the nearest periodic image of a shape's position, in units.
fn units_from_shape(shape: u32, point: vec3i) -> vec3i {
  let apart = point - poses[shape].position;
  if (shape >= frame.bodies_end || shapes[shape].kind == DEFORMING) {
    return apart;
  }
  return apart - frame.period * vec3i(round(vec3f(apart) / vec3f(max(frame.period, vec3i(1)))));
}

fn arm_from(shape: u32, point: vec3i) -> vec3f {
  return vec3f(units_from_shape(shape, point)) * frame.unit;
}

// A point as a shape's own `surface_points` count.
fn local_point(shape: u32, point: vec3i) -> vec3i {
  let apart = units_from_shape(shape, point);
  if (poses[shape].orientation.w == 1.0 && all(poses[shape].orientation.xyz == vec3f())) {
    return apart;
  }
  return vec3i(round(rotated_back(poses[shape].orientation, vec3f(apart))));
}

// A face's corners, in metres from a local point.
fn corners_from(face: u32, local: vec3i) -> mat3x3f {
  let rows = load_words(surface_faces, face);
  return mat3x3f(metres_between(local, load_ints(surface_points, rows.x).xyz),
                 metres_between(local, load_ints(surface_points, rows.y).xyz),
                 metres_between(local, load_ints(surface_points, rows.z).xyz));
}
