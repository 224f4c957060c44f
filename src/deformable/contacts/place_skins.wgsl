// Writes the points by which the surfaces meet each other. A soft body's lie under its skin by their radius.
// Also binds: cells, counts, frame, materials, points, schedule, tethers, time_step, traits, velocities
#include "deformable/lattice.wgsl"
#include "deformable/traits.wgsl"

var<table, write> skin_points;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (node < counts.paired_end) {
    store_ints(skin_points, node, vec4i(towards_skin(node, 1.0 - traits_of(node).radius / traits_of(node).cover), 0));
  }
}
