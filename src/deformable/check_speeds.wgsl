// Notes the first node to blow up.
// Also binds: counts, frame, materials, points, schedule, time_step, velocities
#include "deformable/nodes.wgsl"

var<storage, read_write> fault: Fault;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (node >= counts.nodes) {
    return;
  }
  if (any((bitcast<vec3u>(velocity_of(node)) & vec3u(0x7FFFFFFFu)) > vec3u(bitcast<u32>(f32(ABSURD_SPEED))))) {
    // The earliest time, and at that time the first node, have the greatest complements.
    let when = ~bitcast<u32>(time_step.end_time);
    if (atomicMax(&fault.time, when) <= when) {
      atomicMax(&fault.node, ~node);
    }
  }
}
