// Finds the highest speed of any node, for "solids/deformable/stride.wgsl". Positive floats order as their bits do.
#include "solids/deformable/nodes.wgsl"

var<storage, read_write> top_speed: atomic<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (node >= counts.nodes) {
    return;
  }
  let speed = length(velocity_of(node));
  if (speed * pace.longest_stride > pace.speed && bitcast<u32>(speed) > atomicLoad(&top_speed)) {
    atomicMax(&top_speed, bitcast<u32>(speed));
  }
}
