// Places each vertex of the solids, and finds its normal. The solids define, for a mesh's tag:
//   mesh_point(tag, row) -> vec3i         a point in the mesh's own frame, in any unit;
//   mesh_place(tag, point) -> vec3f       where that point is, in m from the picture's anchor;
//   mesh_direction(tag, vec3f) -> vec3f   a direction of that frame, in the world's;
//   mesh_is_section(tag) -> bool          whether in two dimensions it is only an outline.
// Also binds: projection, stage
#include "gpu/table.wgsl"
#include "render/planes.wgsl"

var<uniform> vertex_count: u32;
var<table> vertices;      // The row of its point, its mesh's tag, and its range of `fans`
var<table> fans;          // Two entries a row, each the other two points of a face
var<table, write> placed; // The point, and the normal

fn direction_of(vector: vec3f) -> vec3f {
  return vector / max(length(vector), 1e-12);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (index >= vertex_count) {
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
  var point = mesh_place(tag, own);
  normal = mesh_direction(tag, normal);
  if (stage.is_flat != 0u) {
    point.y = clamp(point.y, stage.low.y, stage.high.y);
    if (mesh_is_section(tag)) {
      // A section is a ribbon seen edge on, so it is tilted into view.
      let side = 0.25 * sign(point.y) * stage.high.y;
      point = vec3f(point.x, side, point.z) + side * direction_of(normal * vec3f(1.0, 0.0, 1.0));
    }
  }
  store_words(placed, index, vec4u(bitcast<vec3u>(point), pack_normal(normal)));
}
