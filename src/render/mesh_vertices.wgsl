// Finds each vertex of the solids' meshes with its normal, and where each instance of those stands. The solids define:
//   mesh_point(tag, row) -> vec3i         a point in a mesh's own frame, in any unit;
//   mesh_tears(tag, row) -> u32           a bit for each face round that point, in their order, that is gone;
//   mesh_place(tag, point) -> vec3f       that point in m;
//   instance_placement(tag) -> mat3x4f    a position from the picture's anchor, a quaternion, and a scale for each axis
//                                         with 1 beside it if in two dimensions the mesh is only an outline.
// Also binds: fans, projection, stage, vertices
#include "render/mesh_normal.wgsl"
#include "render/planes.wgsl"

var<uniform> counts: vec4u; // Of vertices, instances and runs
var<table> instances;     // A tag and a material
var<table, write> placed; // The point, and the normal. After all of those come their tears
var<table, write> placements;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (index < counts.y) {
    let instance = load_words(instances, index);
    let placement = instance_placement(instance.x);
    store_words(placements, 3u * index, vec4u(bitcast<vec3u>(placement[0].xyz), instance.y));
    store_floats(placements, 3u * index + 1u, placement[1]);
    store_floats(placements, 3u * index + 2u, placement[2]);
  }
  if (index >= counts.x) {
    return;
  }
  let vertex = load_words(vertices, index);
  let own = mesh_point(vertex.y, vertex.x);
  store_words(placed, index, vec4u(bitcast<vec3u>(mesh_place(vertex.y, own)), pack_normal(normal_at(vertex, own))));
  store_words(placed, counts.x + index, vec4u(mesh_tears(vertex.y, vertex.x), 0u, 0u, 0u));
}
