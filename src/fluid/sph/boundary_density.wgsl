// Adds the solids that a particle touches to the sums of "density.wgsl".
#include "fluid/sph/boundary_terms.wgsl"
#include "fluid/sph/boundary_listed.wgsl"
#include "fluid/sph/boundary_screen.wgsl"

var<storage, read_write> boundary_contacts: array<vec4u>;
var<storage, read> sorted_payloads: array<vec4f>;
var<storage, read_write> compressed: array<vec4f>;

var<private> own: vec4f;
var<private> screened: vec4f;
var<private> is_screened: bool;

fn visit(index: u32) {
  let share = screening(index);
  if (share > 0.0) {
    screened += share * continuity_terms(index, own, sorted_payloads[index]);
    is_screened = true;
  }
}

fn work_on_listed(item: u32, index: u32) {
  if (!take_particle(index, 1)) {
    return;
  }
  own = sorted_payloads[index];
  own_plane = nearest_planes[index];
  screened = vec4f();
  is_screened = false;
  if (may_be_opposed(position.xyz, own_plane.xyz)) {
    visit_neighbours(position.xyz);
  }
  boundary_contacts[item].x |= select(0u, SCREENED, is_screened);

  // Where the particle was as the step began, which is when the solids' poses hold.
  let point = moved_by(solid_point(place), -0.5 * clock.step * own.xyz);
  var contacts = Contacts();
  unpack_contacts(&contacts, boundary_contacts[item], point);
  let covers = covers_of(&contacts, point, fluid.support_radius);
  var sums = vec4f();
  for (var found = 0u; found < contacts.count; found++) {
    let gradient = covers[found].gradient;
    // The last term keeps density from diffusing into the solid.
    sums += vec4f(gradient, parting_from(contacts.items[found], covers[found], point, own.xyz) + 2.0 * fluid.diffusivity / fluid.support_radius * dot(hydrostatic_slope(), gradient));
  }
  compressed[index] += sums / (fluid.gradient_scale * metres_per_unit()) - screened;
}
