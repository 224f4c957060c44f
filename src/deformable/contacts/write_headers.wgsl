// Writes each node's header, and adds to its planes those of its faces that are nearest to their solids.
// Also binds: counts, frame, materials, points, poses, schedule, shapes, surface_faces, surface_points, tears,
//   time_step, traits, velocities
#include "collision/shapes.wgsl"
#include "deformable/contacts/planes.wgsl"
#include "deformable/tears.wgsl"
#include "deformable/traits.wgsl"

var<table> nodes;
var<table> corners;
var<table> plane_counts;
var<table> face_planes;
var<table, write> headers;
var<table, write> planes;
var<table, write> levers;

// Returns how many it has then.
fn add_face_planes(node: u32, fixed: vec4u, own: u32) -> u32 {
  var distances = vec3f(3e38);
  for (var link = 0u; link < links_in(fixed.y); link++) {
    let corner = u32(8 * i32(node) + load_ints(corners, fixed.x + 2u * link).z);
    let gaps = load_words(face_planes, corner / 4u);
    let shape = gaps.w - 1u;
    if (shape == NO_SHAPE || is_torn(fixed.w, corner / 4u)) {
      continue;
    }
    let plane = load_floats(face_planes, counts.faces + corner / 4u);
    let farthest = select(select(2u, 1u, distances.y >= distances.z), 0u, distances.x >= max(distances.y, distances.z));
    if (plane.w >= distances[farthest]) {
      continue;
    }
    distances = select(distances, plane.www, vec3u(farthest) == vec3u(0u, 1u, 2u));
    let gap = bitcast<f32>(gaps[corner % 4u]);
    let friction = materials[fixed.w].root_friction * sqrt(shape_at(shape).friction);
    store_floats(planes, normal_row(node, own + farthest), vec4f(plane.xyz, gap));
    store_floats(planes, motion_row(node, own + farthest), vec4f(load_floats(face_planes, 2u * counts.faces + corner / 4u).xyz, friction));
    if (counts.reacting_end > 0u) {
      store_words(levers, lever_row(node, own + farthest), vec4u(bitcast<vec3u>(arm_from(shape, point_of(node))), shape));
    }
  }
  return own + dot(vec3u(distances < vec3f(3e38)), vec3u(1u));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= counts.nodes) {
    return;
  }
  let fixed = load_words(nodes, node);
  var count = 0u;
  if (node < counts.surface_end) {
    count = load_words(plane_counts, node).x;
  }
  if (count > 0u && node < counts.cloth_end) {
    count = add_face_planes(node, fixed, count);
  }
  store_words(headers, node, vec4u(fixed.x, fixed.y | count, bitcast<u32>(traits_of(node).stiffness), fixed.w));
}
