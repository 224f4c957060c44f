// Completes the accelerations of a coarse level.
// Also binds: coarser_accelerations, counts, frame, materials, parents, points, schedule, shares, time_step, velocities
#include "deformable/implicit/correction.wgsl"

var<uniform> level: Level;
var<table> own_accelerations;
var<table, write> accelerations;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt != 0.0 && node < level.nodes) {
    store_floats(accelerations, node, load_floats(own_accelerations, node) + vec4f(correction_of(node), 0.0));
  }
}
