// Notes where each node will be half-way to the next search, and whether any has blown up.
// Also binds: counts, frame, intervals_done, materials, points, schedule, time_step, velocities
#include "deformable/search_period.wgsl"

var<storage, read_write> fault: Fault;
var<table, write> predicted_points; // With how far the node looks for others, in units; its low bits are a stamp

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (node >= counts.nodes) {
    return;
  }
  let here = load_ints(points, node);
  let velocity = velocity_of(node);
  if (any((bitcast<vec3u>(velocity) & vec3u(0x7FFFFFFFu)) > vec3u(bitcast<u32>(f32(ABSURD_SPEED))))) {
    // The earliest time, and at that time the first node, have the greatest complements.
    let when = ~bitcast<u32>(time_step.end_time);
    if (atomicMax(&fault.time, when) <= when) {
      atomicMax(&fault.node, ~node);
    }
  }
  if (is_due(velocity)) {
    let search_radius = (i32(PAIR_MARGIN * bitcast<f32>(here.w) / frame.unit) | OLDEST_STAMP) + 1;
    let ahead = whole_units(velocity * (0.5 * f32(search_period_at(velocity)) * interval() / frame.unit));
    store_ints(predicted_points, node, vec4i(here.xyz + ahead, search_radius | stamp()));
  }
}
