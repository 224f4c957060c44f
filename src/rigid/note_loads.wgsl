// Notes the fluid's force on each collider and body.
// Also binds: frame
#include "collision/frame.wgsl"
#include "gpu/dispatch.wgsl"
#include "gpu/table.wgsl"

var<uniform> time_step: TimeStep;
var<storage, read_write> body_loads: array<BodyLoads>;
var<table> fluid_loads;
var<table> seepage;

fn load_in(row: u32) -> vec3f {
  return frame.particle_mass * load_floats(fluid_loads, row).xyz / time_step.dt + frame.particle_mass * load_floats(seepage, row).xyz;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let shape = first_item(group) + lane;
  if (time_step.dt != 0.0 && shape < frame.bodies_end) {
    body_loads[shape].force = load_in(2u * shape);
    body_loads[shape].torque = load_in(2u * shape + 1u);
  }
}
