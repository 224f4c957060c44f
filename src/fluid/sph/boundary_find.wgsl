// Lists the sorted particles that touch solids, and what they touch.
// Also binds: body_grid, boundary_list, chunk, entry_starts, fluid, frame, grid, poses, shapes, sorted_positions, sph,
//   surface_boxes, surface_faces, surface_points, surface_velocities, wall_profile
#include "gpu/dispatch.wgsl"
#include "fluid/sph/boundary_terms.wgsl"
#include "fluid/sph/boundary_facings.wgsl"
#include "space/store/sorted.wgsl"

var<uniform> guard: StepGuardView;
var<storage, read_write> boundary_contacts: array<vec4u>;
var<storage, read_write> nearest_planes: array<vec4f>; // A normal, which is 0 for none, and a distance in support radii

fn list_particle(contacts: ptr<function, Contacts>, index: u32) {
  find_contacts(contacts, solid_point(place_of(sorted_positions[index].xyz)), sph.support_radius, WET, NO_SHAPE, MAX_CONTACTS);
  nearest_planes[index] = select(vec4f(), vec4f(contacts.items[0].normal, contacts.items[0].distance / sph.support_radius), contacts.count != 0u);
  if (contacts.count != 0u) {
    let item = atomicAdd(&boundary_list.count, 1u);
    boundary_list.particles[item] = index;
    boundary_contacts[item] = pack_contacts(contacts);
    note_facing(sorted_positions[index].xyz, contacts.items[0].normal);
  }
}

// A thread takes many particles, since clearing its list of contacts costs more than passing over a distant one.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  var contacts = Contacts();
  let count = select(0u, sorted_count(), guard.open != 0u);
  for (var index = first_item(group) + lane; index < count; index += items_in_dispatch(group)) {
    list_particle(&contacts, index);
  }
}
