// Takes the forces between particles that a thin solid parts off the sums of "force.wgsl".
#include "fluid/sph/boundary_listed.wgsl"
#include "fluid/sph/boundary_screen.wgsl"

var<storage, read> boundary_contacts: array<vec4u>;
var<storage, read> compressed: array<vec4f>;
var<storage, read_write> handovers: array<Handover>;

var<private> own: vec4f;
var<private> screened: Forces;

fn visit(index: u32) {
  let share = screening(index);
  if (share > 0.0) {
    let forces = force_terms(index, own, compressed[index]);
    screened = Forces(screened.pressure + share * forces.pressure, screened.shear + share * forces.shear);
  }
}

fn work_on_listed(item: u32, index: u32) {
  if ((boundary_contacts[item].x & SCREENED) == 0u) {
    return;
  }
  if (!take_particle(index, 0)) {
    return;
  }
  own = compressed[index];
  own_plane = nearest_planes[index];
  screened = Forces();
  visit_neighbours(position.xyz);
  handovers[index].wall_acceleration -= acceleration_from(screened);
}
