// Hands the bodies what the nodes took from them in this interval. At the end of a time step, a node also lends its
// mass to the nearest body that it met; see "solids/loads.wgsl".
#include "solids/deformable/planes.wgsl"
#include "solids/loads.wgsl"

var<uniform> figures: array<Figure, MAX_FIGURES>;
@dynamic var<uniform> intervals_done: vec4u;
var<table> notes;
var<table> levers;
var<table> impulses;    // With the node's inertia, if it met the plane
var<table, write> lent; // The figure and the mass

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= counts.reacting_end) {
    return;
  }
  let is_last = f32(intervals_done.x + 1u) == pace.intervals;
  let count = touches_in(load_words(notes, node).y);
  var loan = vec4u();
  for (var touch = 0u; touch < count; touch++) {
    let lever = load_words(levers, reaction_row(node, touch));
    let taken = load_floats(impulses, reaction_row(node, touch));
    let inverse_mass = figures[lever.w].inverse_mass;
    if (taken.w > 0.0 && inverse_mass > 0.0) {
      let lends = is_last && loan.y == 0u;
      loan = select(loan, vec4u(lever.w, bitcast<u32>(taken.w), 0u, 0u), lends);
      add_load(2u * lever.w, inverse_mass * vec4f(-taken.xyz, select(0.0, taken.w, lends)));
      add_load(2u * lever.w + 1u, vec4f(inverse_mass * cross(taken.xyz, bitcast<vec3f>(lever.xyz)), 0.0));
    }
  }
  store_words(lent, node, loan);
}
