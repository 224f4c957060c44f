// Gathers the fluid's impulse on each node, with the coupled mass, in SI units.
// Also binds: counts, frame, materials, points, schedule, time_step, velocities
#include "deformable/nodes.wgsl"

var<table> fluid_loads;
var<table, write> fluid_impulses;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt != 0.0 && node < counts.wet_end) {
    store_floats(fluid_impulses, node, frame.particle_mass * load_floats(fluid_loads, 3u * frame.first_wall + node));
  }
}
