// Keeps a node off its planes for one substep, and gives the bodies the opposite impulses.
#include "deformable/contacts/planes.wgsl"
#include "deformable/symmetric.wgsl"
#if HAS_BODIES
#include "collision/rigid_impulse.wgsl"
#include "collision/shape_table.wgsl"

var<table> levers;
#end
@dynamic var<uniform> substeps_done: vec4u; // In this interval; and 1 in the last substep of a time step
var<table> planes;

// The share of its thickness by which a node that lies too deep rises in an interval. One under a body must bear its weight.
const RECOVERY = select(0.1, 1.0, HAS_BODIES);
const LAST_DEPTH = 0.25;  // Of the thickness
const ESCAPE_SPEED = 0.5; // m/s, of one that is inside a solid

struct Met {
  change: vec3f,   // m/s
  held: Symmetric, // The sum of n n^T over the ways in which it is held
  aim: vec3f,      // Likewise, of n n^T times the velocity that it is held to
  is_deep: bool,   // Whether it is so near a surface that it may pass it
  lever: vec4u,    // On a body that it touches; the shape is NO_SHAPE if there is none
}

fn no_planes_met() -> Met {
  return Met(vec3f(), Symmetric(), vec3f(), false, vec4u(NO_SHAPE));
}

fn push_body(lever: vec4u, impulse: vec3f) {
#if HAS_BODIES
  if (lever.w != NO_SHAPE) {
    apply_rigid_impulse(lever.w, bitcast<vec3f>(lever.xyz), Impulse(impulse, 0.0), shape_at(lever.w).inverse_mass);
  }
#end
}

// Removes from the `free` velocity what would take the node into a plane, and as much sliding as Coulomb's law allows. Only
// the planes count that it would reach at the `likely` one, or by the change. As a last resort, each lies deeper and is smooth.
fn solve_planes(node: u32, count: u32, position: vec3i, free: vec3f, likely: vec3f, inertia: f32, is_last_resort: bool) -> Met {
  let start = load_ints(planes, start_row(node));
  let thickness = bitcast<f32>(start.w);
  let travel = metres_between(start.xyz, position);
  var met = no_planes_met();
  var last_push = vec3f();
  // In a corner each plane undoes some of the others' work, so they go twice. The nearest is last.
  for (var turn = select(2u * count, 1u, count == 1u); turn > 0u; turn--) {
    let contact = select(turn - 1u, turn - 1u - count, turn > count);
    let plane = load_floats(planes, normal_row(node, contact));
    let motion = load_floats(planes, motion_row(node, contact));
    var gap = plane.w + dot(plane.xyz, travel - motion.xyz * (substep() * f32(substeps_done.x)));
    met.is_deep |= gap < -0.6 * thickness || motion.w == GIVES_WAY;
    if (motion.w == GIVES_WAY) {
      continue;
    }
#if HAS_BODIES
    var lever = load_words(levers, lever_row(node, contact));
    lever.w = select(NO_SHAPE, lever.w, shape_at(lever.w).inverse_mass > 0.0);
    met.lever = select(met.lever, lever, gap < 0.1 * thickness && lever.w != NO_SHAPE);
#end
    gap += select(0.0, LAST_DEPTH * thickness, is_last_resort);
    let is_stuck = motion.w == HOLDS_FAST && !is_last_resort;
    if (!is_stuck && gap + substep() * min(dot(likely + met.change - motion.xyz, plane.xyz), 0.0) > 0.01 * thickness) {
      continue;
    }
    let recovery = select(vec2f(0.25, RECOVERY), vec2f(1.0, max(RECOVERY, 0.5)), is_last_resort) / schedule.interval;
    let lift = select(min(-gap * recovery.x, thickness * recovery.y) * f32(motion.w != HOLDS_FAST), ESCAPE_SPEED, gap < -thickness);
    let least_parting = select(lift, -gap / substep(), gap > 0.0 && !is_stuck);
    let relative = free + met.change - motion.xyz;
    let parting = dot(relative, plane.xyz);
    let push = select(max(least_parting - parting, 0.0), least_parting - parting, is_stuck);
    let sliding = relative - parting * plane.xyz;
    let braking = select(min(1.0, motion.w * push / max(length(sliding), 1e-20)), f32(is_stuck), is_last_resort || is_stuck);
    let change = push * plane.xyz - braking * sliding;
    met.change += change;
    met.held = with_square(met.held, f32(push > 0.0), plane.xyz);
    met.held.diagonal += f32(braking == 1.0);
    let aim = motion.xyz + least_parting * plane.xyz;
    met.aim += f32(push > 0.0) * dot(aim, plane.xyz) * plane.xyz + f32(braking == 1.0) * aim;
#if HAS_BODIES
    // A node that is squeezed from both sides passes on more than its own inertia could, or it would not bear a heavy body.
    let is_squeezed = turn <= count && dot(last_push, plane.xyz) < -0.7 && !is_last_resort;
    push_body(lever, -inertia * select(1.0, schedule.firmness, is_squeezed) * change);
    last_push = select(last_push, plane.xyz, push > 0.0);
#end
  }
  return met;
}
