// Notes where each node is from the hand, and how firmly it is held: from 1 in the middle to 0 at the rim.
#include "solids/deformable/nodes.wgsl"

var<uniform> hand: vec4i; // With the bits of the radius in m
var<table, write> held;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (node >= counts.nodes) {
    return;
  }
  let offset = metres_between(hand.xyz, position_of(node)) * frame.axes;
  let share = offset / bitcast<f32>(hand.w);
  store_floats(held, node, vec4f(offset, saturate(1.0 - dot(share, share))));
}
