// Begins a substep for the cloths' nodes or the soft bodies': sums the forces on each, takes its own part and hands on the
// rest. Here `points` are the leading ones.
// Also binds: corners, counts, element_forces, frame, grown_times, levers, links, load_window, loads, materials,
//   planes, points, rigid_motions, schedule, shapes, stitches, substeps_done, tears, time_step, velocities
#include "deformable/contacts/inbox_format.wgsl"
#include "deformable/contacts/solve_planes.wgsl"
#include "deformable/implicit/blocks.wgsl"
#include "deformable/rigid_velocity.wgsl"
#if IS_CLOTH
#include "deformable/membrane.wgsl"
#include "deformable/seams.wgsl"
#else
#include "deformable/links.wgsl"
#end

var<uniform> span: vec4u; // The first node, the end, and the first of the inbox
var<storage, read_write> inbox: array<vec4i>;
var<table> true_points;
var<table> nodes;
var<table> headers;
var<table> slow_forces; // With the inverse of the inertia. For a pinned node, its velocity
var<table, write> held_points;
var<table, write> held_velocities;
var<table, write> shares;
#if HAS_BODIES
var<table> kicks;
#end

// This share of each node's momentum goes through the sweep, as all of it would in an exact solve. Motion that the sweep does not
// slow comes back whole. Short waves lose some, and would otherwise gain energy whenever their seeming inertia changed.
const FORGETTING = 0.003;

// 1/s. A blow is over before it makes much difference.
const HARDENING_RATE = 400.0;
const RELIEF_RATE = 200.0;

// A contact is as stiff as its nodes' inertia allows, so one that bears a great load needs heavy nodes. While it is only loaded
// nothing changes, or the change would pump a pile up and down. Contacts that are jammed against each other are never relieved,
// so unless they are about to be passed, they get no stiffer than the elements or than a high pile needs. `hardness` is the node's
// stiffness times the square of the substep, over its mass.
fn heaviness_after(heaviness: f32, yields: vec3<bool>, hardness: f32) -> f32 {
  let grows = yields.y && heaviness < select(1.0, 64.0, yields.z) * max(hardness, 32.0);
  let rate = select(select(-RELIEF_RATE, 0.0, yields.x), HARDENING_RATE, grows);
  return max(heaviness * (1.0 + clamp(rate * substep(), -0.2, 0.2)), 1.0);
}

// Of what a node is most likely crushed against: a solid near it, its object's pins, or else the ground.
fn support_velocity(node: u32, header: vec4u) -> vec3f {
  if (planes_in(header.y) > 0u) {
    return load_floats(planes, motion_row(node, 0u)).xyz;
  }
  return f32(materials[header.w].has_pins) * rigid_velocity_of(node, header.w);
}

// What a node takes itself, and what it hands on.
struct Part {
  acceleration: vec3f,
  force: vec3f,
  mass: Symmetric,
}

// A node that a surface holds is, that way, as a great mass with the acceleration that the surface leaves it. The levels then know
// that it does not give way. Were it only stopped afterwards, they would throw its neighbours about.
fn held_part(node: u32, block: Symmetric, inertia: f32, force: vec3f, velocity: vec3f, met: Met) -> Part {
  let great = 8.0 * trace_of(block) / trace_of(met.held);
  let mass = scaled(met.held, great, inertia);
  let inverse = inverse_of(Symmetric(mass.diagonal + block.diagonal, mass.products + block.products), 0.0);
  let pull = great / substep() * (met.aim - times(met.held, velocity));
  let acceleration = times(inverse, force + pull);
  let mobility = scaled(inverse_of(mass, 0.0), inertia, 0.0);
  store_floats(shares, mobility_row(node), vec4f(mobility.diagonal, 0.0));
  store_floats(shares, mobility_row(node) + 1u, vec4f(mobility.products, 0.0));
  push_body(met.lever, substep() * (great * times(met.held, acceleration) - pull));
  return Part(acceleration, times(block, acceleration), symmetric_part(full(mass) * full(inverse) * full(block)));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = span.x + first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= span.y) {
    return;
  }
  let here = load_ints(true_points, node);
  let header = load_words(headers, node);
  let slow = load_floats(slow_forces, node);
  if (is_pinned(header.y)) {
    store_ints(held_points, node, vec4i(here.xyz, 0));
    store_floats(held_velocities, node, vec4f(slow.xyz, 0.0));
    return;
  }
  let moving = load_floats(velocities, node);
  var stiffness = Symmetric();
  var force = slow.xyz + elastic_force(node, header, &stiffness);
#if IS_CLOTH
  if ((header.y & SEWN) != 0u) {
    force += seam_force(node, header.w);
  }
#end
#if HAS_BODIES
  if (substeps_done.x == 0u && node < counts.reacting_end) {
    force += load_floats(kicks, node).xyz / substep();
  }
#end
  var crush = crush_in(here.w);
  var pressed = Pressed();
  if (node < counts.paired_end) {
    let words = inbox[node - span.z];
    if (words.w != 0) {
      inbox[node - span.z] = vec4i();
      pressed = pressed_in(words);
      force += pressed.kick / (moving.w * substep());
    }
  }
  // The contacts' forces were made for the inertia that it had.
  let heaviness = crush.heaviness;
  let inertia = heaviness / slow.w;

  let trace = trace_of(stiffness);
  // Rounding would spoil the inverse of a block that is flatter than this.
  let constant = bitcast<f32>(header.z) + 2e-6 * trace;
  crush.heaviness = heaviness_after(heaviness, pressed.yields, (trace + constant) * schedule.substep * schedule.substep * slow.w);

  // Soft elements need no help. A node that is only heavy for now must still tell the levels that it does not give way.
  let bound = stable_square() * (FINE_MARGIN * 0.7 * trace + constant);
  let scale = f32(counts.levels > 0u) * stable_square() * saturate(1.0 - load_floats(nodes, node).z / max(bound, 1e-30));
  let block = scaled(stiffness, scale * FINE_MARGIN, scale * constant);
  let inverse = inverse_of(block, inertia);
  let forgotten = f32(counts.levels > 0u) * FORGETTING * substep() / schedule.substep;
  force += forgotten * inertia / substep() * moving.xyz;
  var kept = (1.0 - forgotten) * moving.xyz;
  // With the node's own velocity, the inertia that it gains would feed one blow from the last.
  if (crush.heaviness > heaviness) {
    kept += (1.0 - heaviness / crush.heaviness) * (support_velocity(node, header) - moving.xyz);
  }
  var met = no_planes_met();
  if (planes_in(header.y) > 0u) {
    let free = kept + substep() / inertia * force;
    met = solve_planes(node, planes_in(header.y), here.xyz, free, kept + substep() * times(inverse, force), inertia, false);
    force += inertia / substep() * met.change;
  }
  var own = Part(times(inverse, force), vec3f(), Symmetric());
  crush.is_held = scale > 0.0 && trace_of(met.held) > 0.0;
  if (crush.is_held) {
    own = held_part(node, block, inertia, force, kept, met);
  } else if (scale > 0.0) {
    own.force = select(force - inertia * own.acceleration, times(block, own.acceleration), trace_of(block) < inertia);
    own.mass = in_series(block, inertia, inverse);
  }
  store_ints(held_points, node, vec4i(here.xyz, word_of(crush)));
  store_floats(held_velocities, node, vec4f(kept + substep() * own.acceleration, max(pressed.sharers, 1.0) * slow.w / crush.heaviness));
  if (counts.levels > 0u) {
    store_floats(shares, 3u * node, vec4f(own.force, 0.0));
    store_floats(shares, 3u * node + 1u, vec4f(own.mass.diagonal, 0.0));
    store_floats(shares, 3u * node + 2u, vec4f(own.mass.products, 1.0 / inertia));
  }
}
