// Places each vertex of the solids, and finds its normal.
#include "gpu/table.wgsl"
#include "render/planes.wgsl"
#include "collision/frame.wgsl"

var<uniform> anchor: vec4i; // With the number of vertices
var<uniform> poses: array<Pose, MAX_SHAPES>;
var<table> vertices; // The row of its point, its shape above that row's table, and its range of `fans`
var<table> fans;     // Two entries a row, each the other two points of a face
var<table> surface_points;
var<table> outlines;
var<table> nodes;
var<table, write> placed; // The point, and the normal

fn point_in(source: u32, row: u32) -> vec3i {
  if (source == IN_NODES) {
    return load_ints(nodes, row).xyz;
  }
  if (source == IN_OUTLINES) {
    return load_ints(outlines, row).xyz;
  }
  return load_ints(surface_points, row).xyz;
}

fn direction_of(vector: vec3f) -> vec3f {
  return vector / max(length(vector), 1e-12);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (index >= u32(anchor.w)) {
    return;
  }
  let vertex = load_words(vertices, index);
  let source = vertex.y & 3u;
  let own = point_in(source, vertex.x);
  var normal = vec3f();
  for (var entry = vertex.z; entry < vertex.w; entry++) {
    let both = load_words(fans, entry / 2u);
    let others = select(both.xy, both.zw, entry % 2u == 1u);
    let one = direction_of(vec3f(point_in(source, others.x) - own));
    let other = direction_of(vec3f(point_in(source, others.y) - own));
    normal += direction_of(cross(one, other)) * acos(clamp(dot(one, other), -1.0, 1.0)); // Each face by its angle
  }
  var point = metres_between(anchor.xyz, own);
  if (source != IN_NODES) {
    let pose = poses[vertex.y >> 2u];
    point = metres_between(anchor.xyz, pose.position) + rotated(pose.orientation, vec3f(own) * frame.unit);
    normal = rotated(pose.orientation, normal);
  }
  if (stage.is_flat != 0u) {
    point.y = clamp(point.y, stage.low.y, stage.high.y);
    if (source != IN_OUTLINES) {
      // A section is a ribbon seen edge on, so it is tilted into view.
      let side = 0.25 * sign(point.y) * stage.high.y;
      point = vec3f(point.x, side, point.z) + side * direction_of(normal * frame.axes);
    }
  }
  store_words(placed, index, vec4u(bitcast<vec3u>(point), pack_normal(normal)));
}
