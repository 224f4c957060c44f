// Hands the bodies what the nodes took from them in this interval.
#include "solids/deformable/planes.wgsl"
#include "solids/loads.wgsl"

var<uniform> figures: array<Figure, MAX_FIGURES>;
var<table> notes;
var<table> levers;
var<table> impulses; // With the node's inertia, once for each substep in which it touched

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (beat.step == 0.0 || node >= counts.reacting_end) {
    return;
  }
  let count = touches_in(load_words(notes, node).y);
  for (var touch = 0u; touch < count; touch++) {
    let lever = load_words(levers, reaction_row(node, touch));
    let taken = load_floats(impulses, reaction_row(node, touch)) * figures[lever.w].inverse_mass;
    if (taken.w > 0.0) {
      add_load(2u * lever.w, vec4f(-taken.xyz, taken.w));
      add_load(2u * lever.w + 1u, vec4f(cross(taken.xyz, bitcast<vec3f>(lever.xyz)), 0.0));
    }
  }
}
