// Begins a time step in fluid, by the scheme of "solids/loads.wgsl".
#include "solids/deformable/nodes.wgsl"

var<table> nodes;
var<table> offers;
var<table> debts; // With the inertia that ran them up
var<table> lags;
var<table, write> arrears;      // What stays owed, likewise
var<table, write> fluid_forces; // With the mass that is borrowed
var<table, write> loans;        // The velocity now, with the mass that is on offer

const MEMORY = 0.99; // Per time step

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= counts.wet_end) {
    return;
  }
  let load = load_floats(offers, node);
  let mass = load_floats(nodes, node).z;
  let inertia = max(load.w, mass);
  let debt = load_floats(debts, node);
  // Where the water that lent has left, the debt would fling a light node. It takes that part on by degrees.
  let remembered = max(inertia, MEMORY * debt.w);
  let unpaid = debt.xyz - load.w * load_floats(lags, node).xyz;
  let taken_on = inertia / remembered * unpaid;
  store_floats(arrears, node, vec4f(unpaid - taken_on, remembered));
  store_floats(fluid_forces, node, vec4f((load.xyz + taken_on) / time_step.dt, inertia - mass));
  store_floats(loans, node, vec4f(velocity_of(node), load.w));
}
