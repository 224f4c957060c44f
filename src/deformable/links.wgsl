// The force of a soft body's cells and tethers on a node.
// A row of `links` is twice a row of `element_forces` and its weight.
#include "deformable/nodes.wgsl"
#include "deformable/symmetric.wgsl"

var<table> links;
var<table> element_forces;

// Their stiffness is all in the constant bound.
fn elastic_force(node: u32, header: vec4u, stiffness: ptr<function, Symmetric>) -> vec3f {
  var force = vec3f();
  let end = header.x + links_in(header.y);
  for (var row = header.x; row < end; row++) {
    let two = load_words(links, row);
    force += bitcast<f32>(two.y) * load_floats(element_forces, two.x).xyz + bitcast<f32>(two.w) * load_floats(element_forces, two.z).xyz;
  }
  return force;
}
