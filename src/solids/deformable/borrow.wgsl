// Begins a beat in fluid, by the scheme of "solids/loads.wgsl".
#include "solids/deformable/nodes.wgsl"

var<table> nodes;
var<table> fluid_loads;
var<table> debts;
var<table, write> fluid_forces; // With the mass that is borrowed
var<table, write> loans;        // The velocity now, with the mass that is on offer

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (beat.step == 0.0 || node >= counts.wet_end) {
    return;
  }
  let load = frame.particle_mass * load_floats(fluid_loads, 2u * frame.first_wall + node);
  let borrowed = max(load.w - load_floats(nodes, node).z, 0.0);
  store_floats(fluid_forces, node, vec4f((load.xyz + load_floats(debts, node).xyz) / beat.step, borrowed));
  store_floats(loans, node, vec4f(velocity_of(node), load.w));
}
