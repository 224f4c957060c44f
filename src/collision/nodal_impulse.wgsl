// Shares an impulse on a cloth or a soft body among the corners of the contact's face.
#include "collision/query.wgsl"
#include "collision/rigid_impulse.wgsl"

fn apply_nodal_impulse(contact: Contact, impulse: Impulse) {
  let rows = load_words(surface_faces, contact.face);
  for (var corner = 0; corner < 3; corner++) {
    add_load(3u * frame.first_wall + rows[corner], contact.weights[corner] * vec4f(impulse.momentum, impulse.coupled_mass));
  }
}
