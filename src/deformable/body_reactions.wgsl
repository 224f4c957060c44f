// Gives the bodies the opposite of this interval's contact impulses. At the end of a time step, a node also couples its
// mass to the nearest body that it met; see "collision/loads.wgsl".
// Also binds: counts, frame, load_window, loads, materials, points, schedule, shapes, time_step, velocities
#include "deformable/planes.wgsl"
#include "collision/rigid_impulse.wgsl"
#include "collision/shape_table.wgsl"

@dynamic var<uniform> intervals_done: vec4u;
var<table> headers;
var<table> levers;
var<table> impulses;    // With the node's inertia, if it met the plane
var<table, write> body_couplings; // The shape and the mass

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= counts.reacting_end) {
    return;
  }
  let is_last = f32(intervals_done.x + 1u) == schedule.intervals;
  let count = contacts_in(load_words(headers, node).y);
  var coupling = vec4u();
  for (var contact = 0u; contact < count; contact++) {
    let lever = load_words(levers, reaction_row(node, contact));
    let taken = load_floats(impulses, reaction_row(node, contact));
    let inverse_mass = shape_at(lever.w).inverse_mass;
    if (taken.w > 0.0 && inverse_mass > 0.0) {
      let couples = is_last && coupling.y == 0u;
      coupling = select(coupling, vec4u(lever.w, bitcast<u32>(taken.w), 0u, 0u), couples);
      apply_rigid_impulse(lever.w, bitcast<vec3f>(lever.xyz), Impulse(-taken.xyz, select(0.0, taken.w, couples)), inverse_mass);
    }
  }
  store_words(body_couplings, node, coupling);
}
