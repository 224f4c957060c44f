// Lists the sorted particles that touch solids, and what they touch.
#include "fluid/each_item.wgsl"
#include "fluid/sph/boundary_terms.wgsl"
#include "fluid/sph/boundary_facings.wgsl"
#include "space/store/sorted.wgsl"

var<uniform> guard: StepGuardView;
var<storage, read_write> boundary_contacts: array<vec4u>;
var<storage, read_write> nearest_planes: array<vec4f>; // A normal, which is 0 for none, and a distance in support radii

fn item_count() -> u32 {
  return sorted_count();
}

fn work_on(index: u32) {
  find_contacts(solid_point(place_of(sorted_positions[index].xyz)), fluid.support_radius, WET, NO_SHAPE, MAX_CONTACTS);
  nearest_planes[index] = select(vec4f(), vec4f(contacts[0].normal, contacts[0].distance / fluid.support_radius), contact_count != 0u);
  if (contact_count != 0u) {
    let item = atomicAdd(&boundary_list.count, 1u);
    boundary_list.particles[item] = index;
    boundary_contacts[item] = pack_contacts();
    note_facing(sorted_positions[index].xyz, contacts[0].normal);
  }
}
