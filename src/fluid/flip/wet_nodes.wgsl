// The nodes of a cloth or a soft body that bear the part of its surface in a cell.
#include "fluid/flip/wet_surface.wgsl"

const WANTED_ROLE = NODAL_LOADS;

var<volume> contacts: rg32uint;

fn contact_in(texel: vec3i) -> Contact {
  let words = textureLoad(contacts, marked_texel(texel), 0);
  let weights = unpack2x16unorm(words.y);
  return Contact(frame.bodies_end, words.x, 0.0, vec3f(), vec3f(weights, max(1.0 - weights.x - weights.y, 0.0)), false);
}
