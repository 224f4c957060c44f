// The solids as they stand at the start of the step.
#include "gpu/table.wgsl"
#include "solids/frame.wgsl"

var<uniform> figures: array<Figure, MAX_FIGURES>;
var<uniform> poses: array<Pose, MAX_FIGURES>;
var<table> surface_faces;  // Three rows of `surface_points`, and the face's place in its mesh
var<table> surface_points;

fn has_role(figure: u32, roles: u32) -> bool {
  return (figures[figure].roles & roles) != 0u;
}

// From the nearest periodic image of a figure's position, in units.
fn units_from_figure(figure: u32, point: vec3i) -> vec3i {
  let apart = point - poses[figure].position;
  if (figure >= frame.bodies_end || figures[figure].form == PLIANT) {
    return apart;
  }
  return apart - frame.period * vec3i(round(vec3f(apart) / vec3f(max(frame.period, vec3i(1)))));
}

fn arm_from(figure: u32, point: vec3i) -> vec3f {
  return vec3f(units_from_figure(figure, point)) * frame.unit;
}

// A point as a figure's own `surface_points` count.
fn local_point(figure: u32, point: vec3i) -> vec3i {
  let apart = units_from_figure(figure, point);
  if (poses[figure].orientation.w == 1.0 && all(poses[figure].orientation.xyz == vec3f())) {
    return apart;
  }
  return vec3i(round(turned_back(poses[figure].orientation, vec3f(apart))));
}

// A face's corners, in metres from a local point.
fn corners_from(face: u32, local: vec3i) -> mat3x3f {
  let rows = load_words(surface_faces, face);
  return mat3x3f(metres_between(local, load_ints(surface_points, rows.x).xyz),
                 metres_between(local, load_ints(surface_points, rows.y).xyz),
                 metres_between(local, load_ints(surface_points, rows.z).xyz));
}
