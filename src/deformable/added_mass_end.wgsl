// Ends a time step in fluid, by the scheme of "collision/loads.wgsl".
// Also binds: counts, frame, materials, points, schedule, time_step, velocities
#include "deformable/nodes.wgsl"

var<table> fluid_forces;
var<table> start_velocities;
var<table> deferred_momenta;
var<table, write> added_momenta;
var<table, write> lags;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= counts.wet_end) {
    return;
  }
  let start = load_floats(start_velocities, node);
  let added_momentum = load_floats(fluid_forces, node).w * (velocity_of(node) - start.xyz);
  store_floats(added_momenta, node, vec4f(added_momentum, 0.0) + load_floats(deferred_momenta, node));
  store_floats(lags, node, vec4f(added_momentum / max(start.w, 1e-30), 0.0));
}
