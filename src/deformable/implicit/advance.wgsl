// Ends a substep: adds the coarse levels' correction, keeps each node off the rigid surfaces, and moves it. Here `points` and
// `velocities` are those that "deformable/implicit/descend.wgsl" holds.
// Also binds: coarser_accelerations, counts, frame, levers, load_window, loads, materials, parents, planes, points,
//   schedule, shapes, shares, substeps_done, time_step, velocities
#include "deformable/contacts/solve_planes.wgsl"
#include "deformable/implicit/correction.wgsl"

var<table> headers;
var<table> external_forces; // With the inverse of the inertia
var<table, write> next_points;
var<table, write> next_velocities;
var<table, write> leading_points;
#if HAS_BODIES
var<table, write> body_couplings; // The shape and the mass
#end

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= counts.nodes) {
    return;
  }
  let here = load_ints(points, node);
  let held = load_floats(velocities, node);
  var crush = crush_in(here.w);
  var correction = vec3f();
  if (counts.levels > 0u) {
    correction = substep() * correction_of(node);
  }
  var borne = vec3f();
  if (crush.is_held) {
    let mobility = Symmetric(load_floats(shares, mobility_row(node)).xyz, load_floats(shares, mobility_row(node) + 1u).xyz);
    borne = correction - times(mobility, correction);
  }
  var velocity = held.xyz + correction - borne;
  var met = no_planes_met();
  var inertia = 0.0;
  let planes = planes_in(load_words(headers, node).y);
  if (planes > 0u) {
    inertia = crush.heaviness / load_floats(external_forces, node).w;
    met = solve_planes(node, planes, here.xyz, velocity, velocity, inertia, true);
    velocity += met.change;
    push_body(met.lever, inertia * borne);
  }
  crush.may_be_inside = met.is_deep || (crush.may_be_inside && substeps_done.x > 0u);
#if HAS_BODIES
  // At the end of a time step, a node couples its mass to a body that it touches; see "collision/loads.wgsl".
  if (node < counts.reacting_end && f32(substeps_done.x + 1u) == schedule.substeps) {
    let couples = met.lever.w != NO_SHAPE && substeps_done.y != 0u;
    if (couples) {
      apply_rigid_impulse(met.lever.w, vec3f(), Impulse(vec3f(), inertia), shape_at(met.lever.w).inverse_mass);
    }
    store_words(body_couplings, node, select(vec4u(), vec4u(met.lever.w, bitcast<u32>(inertia), 0u, 0u), couples));
  }
#end
  let wanted = here.xyz + whole_units(velocity * substep());
  let reached = clamp(wanted, vec3i(-FARTHEST_NODE), vec3i(FARTHEST_NODE));
  velocity = select(vec3f(), velocity, reached == wanted);
  store_ints(next_points, node, vec4i(reached, word_of(crush)));
  store_floats(next_velocities, node, vec4f(velocity, held.w));
  store_ints(leading_points, node, vec4i(reached + whole_units(velocity * schedule.lead), 0));
}
