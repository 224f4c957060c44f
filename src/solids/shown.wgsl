// The solids for the renderer; see "solids/shown_solids.cpp" for the bindings and the tags.
// Also binds: frame, poses, shapes
#include "collision/pose_table.wgsl"
#include "collision/shape_table.wgsl"
#include "rigid/rope_node.wgsl"

fn point_of_tube(row: vec4u) -> vec3i {
  let along = normalize(vec3f(nearest_image(rope_nodes[row.z].position - rope_nodes[row.y].position)) + vec3f(0.5, 0.0, 0.0));
  let across = normalize(cross(along, vec3f(0.13, 1.0, 0.07)));
  let angle = 6.283185307 * f32(row.w & 7u) / f32(TUBE_SIDES);
  return moved_by(rope_nodes[row.x].position, bitcast<f32>(row.w) * (cos(angle) * across + sin(angle) * cross(along, across)));
}

fn mesh_point(tag: u32, row: u32) -> vec3i {
  switch (tag) {
    case IN_SURFACES: { return load_ints(surface_points, row).xyz; }
    case IN_OUTLINES: { return load_ints(outlines, row).xyz; }
    case IN_NODES: { return load_ints(nodes, row).xyz; }
    default: { return point_of_tube(load_words(outlines, row)); }
  }
}

fn mesh_tears(tag: u32, row: u32) -> u32 {
  if (tag != IN_NODES) {
    return 0u;
  }
  return load_words(nodes, row).w;
}

fn mesh_place(tag: u32, point: vec3i) -> vec3f {
  switch (tag) {
    case IN_SURFACES: { return vec3f(point) * frame.unit; }
    case IN_OUTLINES: { return vec3f(point) / f32(OUTLINE_UNITS); }
    default: { return metres_between(anchor.xyz, point); }
  }
}

fn instance_placement(tag: u32) -> mat3x4f {
  if ((tag & 3u) >= IN_NODES) {
    return mat3x4f(vec4f(), vec4f(0.0, 0.0, 0.0, 1.0), vec4f(1.0, 1.0, 1.0, 0.0));
  }
  let pose = pose_at(tag >> 2u);
  let shape = shape_at(tag >> 2u);
  let scale = select(vec4f(select(shape.half_size, shape.half_size.xxx, shape.kind == SPHERE), 0.0), vec4f(1.0), (tag & 3u) == IN_SURFACES);
  let position = metres_between(anchor.xyz, pose.position) + select(vec3f(), pose.lag.xyz, pose.presence == AWAY);
  return mat3x4f(vec4f(position + rotated(pose.orientation, vec3f(shape.centre) * frame.unit), 0.0), pose.orientation, scale);
}
