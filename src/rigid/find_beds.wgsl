// Finds the solid that each node of a rope may meet in this step.
// Also binds: body_grid, frame, poses, settings, shapes, surface_boxes, surface_faces, surface_points,
//   surface_velocities
#include "collision/query.wgsl"
#include "rigid/rope_node.wgsl"
#include "rigid/step.wgsl"

var<uniform> time_step: TimeStep;
var<storage, read_write> rope_nodes: array<RopeNode>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (time_step.dt == 0.0 || index >= arrayLength(&rope_nodes)) {
    return;
  }
  let node = rope_nodes[index];
  let reach = settings.rope_reach + 2.0 * time_step.dt * length(node.velocity);
  var nearest = no_contact(reach);
  for (var bed = 0u; bed < bed_count(); bed++) {
    let contact = signed_contact(bed_at(bed), node.position, reach);
    if (contact.distance < nearest.distance) {
      nearest = contact;
    }
  }
  var found = RopeNode(node.position, node.tension, node.velocity, node.pressing, nearest.normal * frame.axes, nearest.distance, vec3f(), 0.0);
  if (nearest.shape != NO_SHAPE) {
    found.ground = velocity_at_contact(nearest, node.position);
    found.friction = sqrt(shape_at(nearest.shape).friction);
  }
  rope_nodes[index] = found;
}
