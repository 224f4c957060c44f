// Takes the cloths' nodes, or the soft bodies', through one substep of symplectic Euler.
// Also binds: corners, counts, element_forces, frame, headers, links, materials, pairs, points, schedule, time_step,
//   velocities
#include "deformable/pairs.wgsl"
#include "deformable/planes.wgsl"
#if IS_CLOTH
#include "deformable/membrane.wgsl"
#else
#include "deformable/links.wgsl"
#end

@dynamic var<uniform> substeps_done: vec4u; // In this interval
var<table> slow_forces; // With the inverse of the inertia. For a pinned node, its velocity
var<table> planes;
var<table, write> next_points;
var<table, write> next_velocities;
#if HAS_BODIES
var<table> kicks;
var<table> impulses;
var<table, write> next_impulses;
#end

// Removes what would take the node into a plane, and as much sliding as Coulomb's law allows.
fn solve_planes(node: u32, count: u32, position: vec3i, free: vec3f, step: f32, inverse_inertia: f32) -> vec3f {
  let start = load_ints(planes, start_row(node));
  let travel = metres_between(start.xyz, position);
  var velocity = free;
  var changes = array<vec3f, 3>();
  // In a corner each plane undoes some of the others' work, so they go twice. The nearest is last.
  for (var turn = select(2u * count, 1u, count == 1u); turn > 0u; turn--) {
    let contact = select(turn - 1u, turn - 1u - count, turn > count);
    let plane = load_floats(planes, normal_row(node, contact));
    let motion = load_floats(planes, motion_row(node, contact));
    let gap = plane.w + dot(plane.xyz, travel - motion.xyz * (step * f32(substeps_done.x)));
    let least_parting = select(min(-gap / (2.0 * schedule.interval), bitcast<f32>(start.w)), -gap / step, gap > 0.0);
    let relative = velocity - motion.xyz;
    let parting = dot(relative, plane.xyz);
    let push = max(least_parting - parting, 0.0);
    let sliding = relative - parting * plane.xyz;
    let change = push * plane.xyz - min(1.0, motion.w * push / max(length(sliding), 1e-20)) * sliding;
    velocity += change;
#if HAS_BODIES
    changes[contact] += change;
#end
  }
#if HAS_BODIES
  for (var contact = 0u; contact < count; contact++) {
    let row = reaction_row(node, contact);
    let so_far = select(load_floats(impulses, row), vec4f(), substeps_done.x == 0u);
    let is_met = any(changes[contact] != vec3f());
    store_floats(next_impulses, row, vec4f(so_far.xyz + changes[contact] / inverse_inertia, select(so_far.w, 1.0 / inverse_inertia, is_met)));
  }
#end
  return velocity;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = select(counts.cloth_end, 0u, IS_CLOTH) + first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= select(counts.nodes, counts.cloth_end, IS_CLOTH)) {
    return;
  }
  let step = interval() / schedule.substeps;
  let here = load_ints(points, node);
  let moving = load_floats(velocities, node);
  let header = load_words(headers, node);
  let slow = load_floats(slow_forces, node);
  let position = here.xyz - lead_of(moving.xyz);
  var velocity = moving.xyz;
  var contact = vec4f();
  if (is_pinned(header.y)) {
    velocity = slow.xyz;
  } else {
    contact = force_of_pairs(node, here, moving, header);
    velocity += step * slow.w * (slow.xyz + elastic_force(node, here.xyz, header) + contact.xyz);
#if HAS_BODIES
    if (substeps_done.x == 0u && node < counts.reacting_end) {
      velocity += slow.w * load_floats(kicks, node).xyz;
    }
#end
    if (contacts_in(header.y) > 0u) {
      velocity = solve_planes(node, contacts_in(header.y), position, velocity, step, slow.w);
    }
  }
  let wanted = position + whole_units(velocity * (step / frame.unit));
  let reached = clamp(wanted, vec3i(-FARTHEST_NODE), vec3i(FARTHEST_NODE));
  velocity = select(vec3f(), velocity, reached == wanted);
  store_ints(next_points, node, vec4i(reached + lead_of(velocity), here.w));
  store_floats(next_velocities, node, vec4f(velocity, slow.w * max(contact.w, f32(USUAL_PAIRS))));
}
