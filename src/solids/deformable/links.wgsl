// What a soft body's cells and tethers pull on a node. A row of `links` is twice a row of `pulls` and its weight.
#include "solids/deformable/nodes.wgsl"

var<table> links;
var<table> pulls;

fn elastic_force(node: u32, point: vec3i, note: vec4u) -> vec3f {
  var force = vec3f();
  let end = note.x + links_in(note.y);
  for (var row = note.x; row < end; row++) {
    let two = load_words(links, row);
    force += bitcast<f32>(two.y) * load_floats(pulls, two.x).xyz + bitcast<f32>(two.w) * load_floats(pulls, two.z).xyz;
  }
  return force;
}
