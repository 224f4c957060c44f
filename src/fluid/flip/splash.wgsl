// Spray and films thinner than half a cell have no pressure on the grid, so their force is found from the particles: the
// momentum that one has lost along the nearest solid's normal goes to that solid in the next step.
// Also binds: body_grid, body_lists, chunk, directory, flip, fluid, frame, grid, load_window, loads, plane_shapes,
//   planes, poses, shapes, surface_boxes, surface_faces, surface_points, surface_velocities, tile_links, tiling
#include "collision/nodal_impulse.wgsl"
#include "fluid/each_item.wgsl"
#include "fluid/flip/solids_on_path.wgsl"
#include "fluid/flip/walls.wgsl"

var<uniform> guard: StepGuardView;
var<storage, read> deferred: array<vec4u>;
var<storage, read> deferred_count: u32;
var<storage, read> free_velocities: array<vec4f>;
var<storage, read> positions: array<vec4u>;
var<storage, read> payloads: array<vec4f>;

fn item_count() -> u32 {
  return deferred_count;
}

fn work_on(item: u32) {
  if (free_velocities[item].w == 0.0) {
    return;
  }
  let slot = deferred[item].w & SLOT_MASK;
  let position = positions[slot].xyz;
  let point = solid_point(place_of(position));
  var contact = no_contact(SPRAY_RANGE * flip.cell);
  let list = list_at(vec3i(deferred[item].xyz));
  var near = solids_on_path(list, usual_shift(list), point, contact.distance);
  while (next_solid(&near)) {
    let shape = near.shape;
    let other = nearest_on_shape(shape, point, contact.distance);
    if (other.shape != NO_SHAPE) {
      contact = other;
    }
  }
  if (contact.shape == NO_SHAPE) {
    return;
  }
  // Along an axis on which a side of the domain is nearer, the loss is that side's.
  let gaps = wall_gaps(grid_cell_of(position));
  let from_centre = within_grid_cell(position) - 0.5;
  let is_walled = flip.cell * min(gaps.low + from_centre, gaps.high - from_centre) < vec3f(contact.distance);
  let lost = select(free_velocities[item].xyz - payloads[slot].xyz, vec3f(), is_walled);
  let mass = density_of(material_of(payloads[slot].w));
  let impulse = Impulse(mass * dot(lost, contact.normal) * contact.normal * frame.axes, mass);
  if (has_role(contact.shape, MEASURED)) {
    apply_rigid_impulse(contact.shape, arm_from(contact.shape, point), impulse, 1.0);
  } else if (has_role(contact.shape, NODAL_LOADS)) {
    apply_nodal_impulse(contact, impulse);
  }
}
