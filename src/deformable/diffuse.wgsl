// One round of diffusion over the cloths. A particle touches one face, but covers all within half a spacing; were
// those others left light, they would whip. Loads are spread as amounts, and what the fluid sees of the cloth as
// values for each unit of mass. The two are each other's transpose, so momentum and work are kept.
// Also binds: counts, frame, materials, points, schedule, time_step, traits, velocities
#include "deformable/nodes.wgsl"
#include "deformable/traits.wgsl"

var<table> nodes;
var<table> corners;
var<table> sharp;
var<table, write> blurred;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (node >= counts.wet_end) {
    return;
  }
  let fixed = load_words(nodes, node);
  let mass = bitcast<f32>(fixed.z);
  let own = load_floats(sharp, node);
  let faces = select(0u, links_in(fixed.y), node < counts.cloth_end);
  var gain = vec4f();
  for (var spoke = 0u; spoke < 2u * faces; spoke++) {
    let other = u32(i32(node) + load_ints(corners, fixed.x + (spoke & ~1u))[spoke & 1u]);
    let theirs = load_words(nodes, other);
    let other_mass = bitcast<f32>(theirs.z);
    let span = traits_of(node).cover + traits_of(other).cover;
    // A node keeps at least a third of what it has.
    let conductance = min(mass / f32(faces), other_mass / f32(links_in(theirs.y))) * min(schedule.blur / (span * span), 1.0) / 3.0;
    gain += conductance * (load_floats(sharp, other) / select(mass, other_mass, OF_AMOUNTS) - own / mass);
  }
  store_floats(blurred, node, own + gain);
}
