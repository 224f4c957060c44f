// Notes where each node is from the grip's centre, and how firmly it is held: from 1 in the middle to 0 at the rim.
// Also binds: counts, frame, materials, points, schedule, time_step, velocities
#include "deformable/nodes.wgsl"

var<uniform> grip_target: vec4i; // With the bits of the radius in m
var<table, write> grip_weights;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (node >= counts.nodes) {
    return;
  }
  let offset = metres_between(grip_target.xyz, point_of(node)) * frame.axes;
  let share = offset / bitcast<f32>(grip_target.w);
  store_floats(grip_weights, node, vec4f(offset, saturate(1.0 - dot(share, share))));
}
