// Lowers each node from the line between its rope's ends to where it would hang, or as far as a solid lets it. The host has
// put the first of those points in place of the ground's velocity.
// Also binds: body_grid, frame, poses, shapes, surface_boxes, surface_faces, surface_points, surface_velocities
#include "collision/rays.wgsl"
#include "gpu/dispatch.wgsl"
#include "rigid/rope_node.wgsl"

var<storage, read_write> rope_nodes: array<array<vec4i, 4>>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (node >= arrayLength(&rope_nodes)) {
    return;
  }
  let start = rope_nodes[node][3].xyz;
  let way = metres_between(start, rope_nodes[node][0].xyz);
  var share = 2.0;
  for (var bed = 0u; bed < bed_count(); bed++) {
    share = min(share, first_crossing_of_shape(bed_at(bed), start, way).share);
  }
  let position = select(rope_nodes[node][0].xyz, moved_by(start, 0.999 * share * way), share <= 1.0);
  rope_nodes[node] = array(vec4i(within_period(position), 0), vec4i(), vec4i(), vec4i());
}
