// The normals of the solids' meshes; see "render/mesh_vertices.wgsl" for what the solids define.
#include "gpu/table.wgsl"

var<table> vertices; // The row of its point, its mesh's tag, and its range of `fans`
var<table> fans;     // Two entries a row, each the other two points of a face

fn direction_of(vector: vec3f) -> vec3f {
  return vector / max(length(vector), 1e-12);
}

// Of any length. Each face counts by its angle.
fn normal_at(vertex: vec4u, own: vec3i) -> vec3f {
  var normal = vec3f();
  var tears = mesh_tears(vertex.y, vertex.x);
  for (var entry = vertex.z; entry < vertex.w; entry++) {
    let both = load_words(fans, entry / 2u);
    let others = select(both.xy, both.zw, entry % 2u == 1u);
    let one = direction_of(vec3f(mesh_point(vertex.y, others.x) - own));
    let other = direction_of(vec3f(mesh_point(vertex.y, others.y) - own));
    normal += f32(~tears & 1u) * direction_of(cross(one, other)) * acos(clamp(dot(one, other), -1.0, 1.0));
    tears >>= 1u;
  }
  return normal;
}
