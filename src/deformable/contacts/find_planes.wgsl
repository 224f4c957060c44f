// Finds the rigid surfaces that each node may meet in this interval.
// Also binds: body_grid, counts, frame, grown_times, intervals_done, materials, points, poses, schedule, shapes,
//   surface_boxes, surface_faces, surface_points, surface_velocities, time_step, traits, velocities
#include "deformable/contacts/planes.wgsl"
#include "deformable/contacts/search_start.wgsl"

var<table> nodes;
var<table, write> plane_counts; // With whether it is pinned, and whether it is pinched
var<table, write> planes;
var<table, write> levers;

// The filled mesh that a point is inside, or NO_SHAPE.
fn mesh_around(point: vec3i) -> u32 {
  var near = shapes_near(point, 0.0, frame.bodies_end);
  while (next_shape(&near)) {
    if (is_in_mesh(near.shape, point)) {
      return near.shape;
    }
  }
  return NO_SHAPE;
}

// Where a mesh's parts overlap, as limbs do, the nearest face may be one that the point has already left. It then goes on.
fn way_out(contact: Contact, point: vec3i) -> Contact {
  let corners = corners_from(contact.face, local_point(contact.shape, point));
  let outwards = rotated(pose_at(contact.shape).orientation, cross(corners[1] - corners[0], corners[2] - corners[0]));
  var out = from_inside(contact);
  if (contact.is_square && dot(outwards, contact.normal) > 0.0) {
    out.normal = contact.normal;
  }
  return out;
}

// Colliders that close on each other leave no room between them, as at an armpit. If both pushed, they would fling the cloth
// about. So one holds it fast (Baraff, Witkin and Kass 2003, "flypapering"), and the other gives way. A fixed direction
// says which, so that neighbours agree. Returns HOLDS_FAST, GIVES_WAY or 0.
fn part_in_pinch(contacts: ptr<function, Contacts>, index: u32, point: vec3i, thickness: f32) -> f32 {
  const FIRMER = vec3f(0.21, 0.58, 0.79);
  let own = contacts.items[index];
  var part = 0.0;
  for (var each = 0u; each < contacts.count; each++) {
    let other = contacts.items[each];
    if (dot(own.normal, other.normal) > -0.5 || shape_at(own.shape).inverse_mass + shape_at(other.shape).inverse_mass > 0.0) {
      continue;
    }
    let closing = dot(velocity_at_contact(own, point), own.normal) + dot(velocity_at_contact(other, point), other.normal);
    if (own.distance + other.distance - closing * (elapsed() + schedule.interval) < 2.0 * thickness) {
      part = min(part, select(GIVES_WAY, HOLDS_FAST, dot(own.normal - other.normal, FIRMER) > 0.0));
    }
  }
  return part;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= counts.surface_end) {
    return;
  }
  let fixed = load_words(nodes, node);
  let here = load_ints(points, node);
  var holder = NO_SHAPE;
  if (crush_in(here.w).may_be_inside && !is_pinned(fixed.y)) {
    holder = mesh_around(here.xyz);
  }
  // A spike may come between two vertices.
  let reach = select(reach_of(node) + traits_of(node).cover, 1e15, holder != NO_SHAPE);
  var contacts = Contacts();
  find_contacts(&contacts, here.xyz, reach, RIGID, holder, select(MAX_CONTACTS - u32(holder != NO_SHAPE), 0u, is_pinned(fixed.y)));
  if (holder != NO_SHAPE) {
    set_contact(&contacts, contacts.count, way_out(nearest_on_shape(holder, here.xyz, reach), here.xyz));
    contacts.count++;
  }
  store_words(plane_counts, node, vec4u(contacts.count, u32(is_pinned(fixed.y)), 0u, 0u));
  if (contacts.count == 0u) {
    return;
  }
  let thickness = growing_thickness(node);
  store_ints(planes, start_row(node), vec4i(here.xyz, bitcast<i32>(full_thickness(node))));
  for (var index = 0u; index < contacts.count; index++) {
    let contact = contacts.items[index];
    let velocity = velocity_at_contact(contact, here.xyz);
    let kept = select(thickness.x, full_thickness(node), contact.shape == holder);
    store_floats(planes, normal_row(node, index), vec4f(contact.normal, contact.distance - kept - elapsed() * dot(velocity, contact.normal)));
    var friction = friction_on(fixed.w, contact.shape);
    let part = part_in_pinch(&contacts, index, here.xyz, thickness.x);
    if (part == GIVES_WAY || (part == HOLDS_FAST && friction > 0.0)) {
      friction = part;
      store_words(plane_counts, node, vec4u(contacts.count, 0u, 1u, 0u));
    }
    store_floats(planes, motion_row(node, index), vec4f(velocity + select(thickness.y, 0.0, part != 0.0) * contact.normal, friction));
    if (counts.reacting_end > 0u) {
      store_words(levers, lever_row(node, index), vec4u(bitcast<vec3u>(arm_to_contact(contact, here.xyz)), contact.shape));
    }
  }
}
