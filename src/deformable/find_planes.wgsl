// Finds the rigid surfaces that each node may meet before the next search, and writes its header.
// Also binds: body_grid, counts, frame, intervals_done, materials, points, poses, schedule, shapes, surface_boxes,
//   surface_faces, surface_points, surface_velocities, time_step, velocities
#include "deformable/planes.wgsl"
#include "deformable/search_period.wgsl"
#include "deformable/thickness.wgsl"
#include "collision/query.wgsl"

var<table> nodes;
var<table> pair_tallies;
var<table> grown_times;
var<table, write> headers;
var<table, write> planes;
var<table, write> levers; // The arm from the shape, and the shape

// The share of its thickness by which a node that lies too deep rises in an interval.
const RECOVERY = 0.05;

fn fastest_shape(position: vec3i) -> f32 {
  var speed = 0.0;
  var near = shapes_near(position, schedule.speed * interval(), frame.bodies_end);
  while (next_shape(&near)) {
    let shape = near.shape;
    speed = max(speed, length(pose_at(shape).velocity) + length(pose_at(shape).spin) * length(shape_at(shape).half_size));
  }
  return speed;
}

fn write_planes(contacts: ptr<function, Contacts>, node: u32, material: u32) {
  let position = position_of(node);
  let full = full_thickness(node, material);
  let to_grow = max(load_floats(grown_times, node).x - time_step.end_time + time_step.dt - f32(intervals_done.x) * interval(), 0.0);
  let growth = full / GROWING_TIME * min(to_grow / schedule.interval, 1.0); // m/s
  let thickness = full * (1.0 - to_grow / GROWING_TIME);
  // The time since that of the poses. Where a search serves several intervals, no shape moves.
  let elapsed = select(f32(intervals_done.x) * interval(), 0.0, schedule.longest_search_period > 1.0);
  let closing = f32(search_period_at(velocity_of(node))) * length(velocity_of(node)) + fastest_shape(position) + schedule.speed;
  find_contacts(contacts, position, full + closing * (elapsed + interval()), RIGID, NO_SHAPE, MAX_CONTACTS);
  var lift = RECOVERY * full / schedule.interval;
  for (var index = 0u; index < contacts.count; index++) {
    let contact = contacts.items[index];
    let velocity = velocity_at_contact(contact, position);
    let friction = materials[material].root_friction * sqrt(shape_at(contact.shape).friction);
    store_floats(planes, normal_row(node, index), vec4f(contact.normal, contact.distance - thickness - elapsed * dot(velocity, contact.normal)));
    store_floats(planes, motion_row(node, index), vec4f(velocity + growth * contact.normal, friction));
    if (counts.reacting_end > 0u) {
      store_words(levers, reaction_row(node, index), vec4u(bitcast<vec3u>(arm_to_contact(contact, position)), contact.shape));
    }
    // A node that is squeezed under a body must bear its weight.
    if (shape_at(contact.shape).inverse_mass > 0.0) {
      lift = full / schedule.interval;
    }
  }
  if (contacts.count > 0u) {
    store_ints(planes, start_row(node), vec4i(position, bitcast<i32>(lift)));
  }
}

fn renew(contacts: ptr<function, Contacts>, node: u32) {
  var tally = vec4u();
  if (node < counts.paired_end) {
    tally = load_words(pair_tallies, node);
  }
  // A header is written whole, so new pairs call for new planes.
  if (!is_due(velocity_of(node)) && tally.z != intervals_done.x) {
    return;
  }
  let fixed = load_words(nodes, node);
  if (node < counts.surface_end && !is_pinned(fixed.y)) {
    write_planes(contacts, node, fixed.w);
  }
  store_words(headers, node, vec4u(fixed.x, fixed.y | (tally.x << 2u) | contacts.count, tally.y, fixed.w));
}

// A thread takes several nodes, since clearing its contacts costs more than passing over a node.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  if (time_step.dt == 0.0) {
    return;
  }
  var contacts = Contacts();
  for (var node = first_item(group) + lane; node < counts.nodes; node += items_in_dispatch(group)) {
    contacts.count = 0u;
    renew(&contacts, node);
  }
}
