// Notes the time at which each node will have its full thickness, and the time now.
// Also binds: body_grid, counts, frame, materials, points, poses, schedule, shapes, surface_boxes, surface_faces,
//   surface_points, surface_velocities, time_step, traits, velocities
#include "deformable/contacts/thickness.wgsl"
#include "collision/query.wgsl"

var<table, write> grown_times;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (node >= counts.surface_end) {
    return;
  }
  let thickness = full_thickness(node);
  var contacts = Contacts();
  find_contacts(&contacts, point_of(node), thickness, RIGID, NO_SHAPE, 1u);
  let lacking = select(0.0, saturate(1.0 - contacts.items[0].distance / thickness), contacts.count != 0u);
  store_floats(grown_times, node, vec4f(select(0.0, time_step.end_time + GROWING_TIME * lacking, lacking > 0.0), time_step.end_time, 0.0, 0.0));
}
