// What contacts must know of a solid beyond its collision shape; see "rigid/model.cpp". Repeats of a body share it.
#include "collision/shape_table.wgsl"

var<table> parts;

struct Part {
  restitution: f32,
  static_friction: f32,
  rolling_friction: f32, // m
  size: f32,             // m, to which its tolerances are scaled
  group: u32,
  mask: u32,
  form: u32,
  buried: u32,           // A bit for each face of a fixed box that another solid covers: -x, -y, -z, x, y, z
  features: vec3u,       // Its first row in `features`, and a hull's vertices and faces
  inner_radius: f32,     // m, of a ball round the centre of a convex body that lies inside it
  top_speed: f32,        // m/s, of a mesh that deforms
  volume: f32,           // m^3, of a body
  area: f32,             // m^2, likewise
}

fn part_at(shape: u32) -> Part {
  let row = PART_ROWS * shape_at(shape).part;
  let surface = load_floats(parts, row + 6u);
  let kind = load_words(parts, row + 7u);
  let more = load_floats(parts, row + 9u);
  return Part(surface.x, surface.y, surface.z, surface.w, kind.x, kind.y, kind.z, kind.w, load_words(parts, row + 8u).xyz, more.x, more.y, more.z, more.w);
}

fn matrix_in_part(shape: u32, first: u32) -> mat3x3f {
  let row = PART_ROWS * shape_at(shape).part + first;
  return mat3x3f(load_floats(parts, row).xyz, load_floats(parts, row + 1u).xyz, load_floats(parts, row + 2u).xyz);
}
