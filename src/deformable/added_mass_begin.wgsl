// Begins a time step in fluid, by the scheme of "collision/loads.wgsl".
// Also binds: counts, frame, materials, points, schedule, time_step, velocities
#include "deformable/nodes.wgsl"

var<table> nodes;
var<table> fluid_impulses;
var<table> added_momenta; // With the inertia at which they were gained
var<table> lags;
var<table, write> deferred_momenta; // The part that is left for later steps, likewise
var<table, write> fluid_forces; // With the added mass
var<table, write> start_velocities; // With the coupled mass

const MEMORY = 0.99; // Per time step

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= counts.wet_end) {
    return;
  }
  let load = load_floats(fluid_impulses, node);
  let mass = load_floats(nodes, node).z;
  let inertia = max(load.w, mass);
  let added_momentum = load_floats(added_momenta, node);
  // Where the coupled water has left, its momentum would fling a light node, which therefore takes it on by degrees.
  let remembered = max(inertia, MEMORY * added_momentum.w);
  let outstanding = added_momentum.xyz - load.w * load_floats(lags, node).xyz;
  let taken_on = inertia / remembered * outstanding;
  store_floats(deferred_momenta, node, vec4f(outstanding - taken_on, remembered));
  store_floats(fluid_forces, node, vec4f((load.xyz + taken_on) / time_step.dt, inertia - mass));
  store_floats(start_velocities, node, vec4f(velocity_of(node), load.w));
}
