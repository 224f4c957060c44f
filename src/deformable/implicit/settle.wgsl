// Writes what a step leaves for the next beside the state, once that has been set from outside.
// Also binds: anchors, counts, frame, materials, points, schedule, time_step, true_points, velocities
#include "deformable/contacts/anchors.wgsl"

var<table, write> leading_points;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (node >= counts.nodes) {
    return;
  }
  store_ints(leading_points, node, vec4i(load_ints(true_points, node).xyz + whole_units(velocity_of(node) * schedule.lead), 0));
  if (node < counts.paired_end) {
    set_anchor(node);
  }
}
