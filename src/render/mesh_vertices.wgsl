// Finds each vertex of the solids' meshes with its normal, and where each instance of those stands. The solids define:
//   mesh_point(tag, row) -> vec3i         a point in a mesh's own frame, in any unit;
//   mesh_place(tag, point) -> vec3f       that point in m;
//   instance_placement(tag) -> mat3x4f    a position from the picture's anchor, a quaternion, and a scale for each axis
//                                         with 1 beside it if in two dimensions the mesh is only an outline.
// Also binds: projection, stage
#include "gpu/table.wgsl"
#include "render/planes.wgsl"

var<uniform> counts: vec4u; // Of vertices, instances and runs
var<table> vertices;      // The row of its point, its mesh's tag, and its range of `fans`
var<table> fans;          // Two entries a row, each the other two points of a face
var<table> instances;     // A tag and a material
var<table, write> placed; // The point, and the normal
var<table, write> placements;

fn direction_of(vector: vec3f) -> vec3f {
  return vector / max(length(vector), 1e-12);
}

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
  let tag = vertex.y;
  let own = mesh_point(tag, vertex.x);
  var normal = vec3f();
  for (var entry = vertex.z; entry < vertex.w; entry++) {
    let both = load_words(fans, entry / 2u);
    let others = select(both.xy, both.zw, entry % 2u == 1u);
    let one = direction_of(vec3f(mesh_point(tag, others.x) - own));
    let other = direction_of(vec3f(mesh_point(tag, others.y) - own));
    normal += direction_of(cross(one, other)) * acos(clamp(dot(one, other), -1.0, 1.0)); // Each face by its angle
  }
  store_words(placed, index, vec4u(bitcast<vec3u>(mesh_place(tag, own)), pack_normal(normal)));
}
