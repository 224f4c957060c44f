// The solids for the renderer; see "solids/shown_solids.cpp" for the bindings and the tags.
// Also binds: frame, poses
#include "collision/frame.wgsl"
#include "collision/pose_table.wgsl"

fn mesh_point(tag: u32, row: u32) -> vec3i {
  if ((tag & 3u) == IN_NODES) {
    return load_ints(nodes, row).xyz;
  }
  if ((tag & 3u) == IN_OUTLINES) {
    return load_ints(outlines, row).xyz;
  }
  return load_ints(surface_points, row).xyz;
}

fn mesh_place(tag: u32, point: vec3i) -> vec3f {
  if ((tag & 3u) == IN_NODES) {
    return metres_between(anchor.xyz, point);
  }
  return metres_between(anchor.xyz, pose_at(tag >> 2u).position) + mesh_direction(tag, vec3f(point) * frame.unit);
}

fn mesh_direction(tag: u32, direction: vec3f) -> vec3f {
  return select(rotated(pose_at(tag >> 2u).orientation, direction), direction, (tag & 3u) == IN_NODES);
}

fn mesh_is_section(tag: u32) -> bool {
  return (tag & 3u) != IN_OUTLINES;
}
