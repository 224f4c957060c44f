// Turns the points at which a pair touches into manifolds. Each takes over the colour of the last step's, and each old
// point gives its force to the nearest new one. The includer defines the type `Touches`, `touch_in(touches, index)` and
// `set_touch(touches, index, touch)`, since they may lie in a lane's memory or in the workgroup's.
#include "rigid/bounds.wgsl"
#include "rigid/manifold.wgsl"
#include "rigid/patch.wgsl"
#include "rigid/step.wgsl"

var<uniform> time_step: TimeStep;
var<storage, read_write> status: RigidStatus;
var<storage, read> pairs: array<vec2u>;
var<storage, read> directory: array<u32>;
var<storage, read> forces: array<array<vec4f, FORCE_ROWS>>;
var<table> kept;
var<table, write> found;

struct Touch {
  arm: vec3f,     // From a's position
  gap: f32,
  normal: vec3f,
  surface: vec3f, // The velocity of b's surface, beyond that of b as a whole
  force: vec3f,   // N, on a
}

const NO_MANIFOLD = 0xFFFFFFFFu;

// A list that has overflowed holds some pairs twice, but the step is then given up.
fn pairs_to_test(counted: u32) -> u32 {
  return select(0u, min(counted, settings.pair_capacity), time_step.dt != 0.0 && atomicLoad(&status.skipped) == 0u);
}

fn size_of_pair(pair: vec2u) -> f32 {
  return min(part_at(pair.x).size, select(3e38, part_at(pair.y).size, is_body(pair.y)));
}

fn approach_of(pair: vec2u) -> Approach {
  let a = bounds_of(pair.x);
  let b = bounds_of(pair.y);
  return Approach((a.velocity - b.velocity) * time_step.dt, 0.005 * size_of_pair(pair), a.margin + b.margin);
}

// Beyond this, nothing of b can matter to a.
fn range_of(pair: vec2u, approach: Approach) -> f32 {
  return 3.0 * shape_at(pair.x).radius + length(approach.travel) + approach.reach;
}

fn belt_velocity(shape: u32, normal: vec3f) -> vec3f {
  let belt = rotated(pose_at(shape).orientation, shape_at(shape).surface_velocity);
  return belt - dot(belt, normal) * normal;
}

fn old_manifold(pair: vec2u, number: u32) -> u32 {
  var entry = first_entry(pair.x, pair.y, number);
  var listed = directory[entry & settings.directory_mask];
  while (listed != 0u) {
    let header = header_in(kept, listed - 1u);
    if (header.a == pair.x && header.b == pair.y && header.number == number) {
      break;
    }
    entry++;
    listed = directory[entry & settings.directory_mask];
  }
  return listed - 1u;
}

// Nothing of such a pair has moved.
fn is_dormant(pair: vec2u) -> bool {
  return bounds_of(pair.x).rest == ASLEEP && (bounds_of(pair.y).rest == ASLEEP || !has_role(pair.y, MOVES));
}

fn keep_manifolds(pair: vec2u) {
  for (var number = 0u; number < MOST_MANIFOLDS; number++) {
    let old = old_manifold(pair, number);
    if (old == NO_MANIFOLD) {
      break;
    }
    let slot = atomicAdd(&status.found, 1u);
    for (var row = 0u; row < select(0u, MANIFOLD_ROWS, slot < settings.capacity); row++) {
      let force = bitcast<vec4u>(forces[old][max(row, FORCE_ROW) - FORCE_ROW]);
      store_words(found, MANIFOLD_ROWS * slot + row, select(load_words(kept, MANIFOLD_ROWS * old + row), force, row >= FORCE_ROW));
    }
  }
}

fn hand_on_forces(touches: ptr<function, Touches>, old: u32, count: u32, farthest: f32) {
  for (var point = 0u; point < header_in(kept, old).count; point++) {
    let arm = load_floats(kept, MANIFOLD_ROWS * old + POINT_ROW + 2u * point).xyz;
    let normal = load_floats(kept, MANIFOLD_ROWS * old + POINT_ROW + 2u * point + 1u).xyz;
    var nearest = count;
    var least = farthest;
    for (var index = 0u; index < count; index++) {
      let apart = distance(arm, touch_in(touches, index).arm);
      if (apart < least && dot(normal, touch_in(touches, index).normal) > 0.7) {
        least = apart;
        nearest = index;
      }
    }
    if (nearest < count) {
      var touch = touch_in(touches, nearest);
      touch.force += forces[old][point].xyz;
      set_touch(touches, nearest, touch);
    }
  }
}

fn friction_of(pair: vec2u, offset: vec3f, touch: Touch) -> f32 {
  let a = bounds_of(pair.x);
  let b = bounds_of(pair.y);
  let velocity = a.velocity + cross(a.spin, touch.arm) - b.velocity - cross(b.spin, touch.arm - offset) - touch.surface;
  let sticks = length(cross(velocity, touch.normal)) < settings.sticking_speed;
  return sqrt(select(shape_at(pair.x).friction * shape_at(pair.y).friction, part_at(pair.x).static_friction * part_at(pair.y).static_friction, sticks));
}

// `shift` is that of a against b by the time that they meet.
fn add_manifolds(pair: vec2u, touches: ptr<function, Touches>, count: u32, shift: vec3f) {
  var colours = ~0u; // Four bits for each
  var rolling = vec4f();
  for (var number = 0u; number < MOST_MANIFOLDS && count > 0u; number++) {
    let old = old_manifold(pair, number);
    if (old == NO_MANIFOLD) {
      break;
    }
    colours ^= (15u ^ header_in(kept, old).colour) << (4u * number);
    rolling += forces[old][POINTS];
    hand_on_forces(touches, old, count, 0.5 * shape_at(pair.x).radius);
  }
  let offset = -arm_from(pair.y, pose_at(pair.x).position) - shift;
  for (var first = 0u; first < count; first += POINTS) {
    let slot = atomicAdd(&status.found, 1u);
    if (slot >= settings.capacity) {
      continue;
    }
    let row = MANIFOLD_ROWS * slot;
    let points = min(count - first, POINTS);
    var surface = vec3f();
    for (var point = 0u; point < POINTS; point++) {
      var touch = Touch();
      if (point < points) {
        touch = touch_in(touches, first + point);
      }
      let rise = dot(touch.surface, touch.normal);
      surface += (touch.surface - rise * touch.normal) / f32(points);
      store_floats(found, row + POINT_ROW + 2u * point, vec4f(touch.arm, touch.gap));
      store_floats(found, row + POINT_ROW + 2u * point + 1u, vec4f(touch.normal, rise));
      store_floats(found, row + FORCE_ROW + point, vec4f(touch.force * f32(dot(touch.force, touch.normal) > 0.0), 0.0));
    }
    let number = first / POINTS;
    let header = Header(pair.x, pair.y, number, points, min((colours >> (4u * number)) & 15u, SHARED), friction_of(pair, offset, touch_in(touches, first)));
    store_words(found, row, pack_header(header));
    store_floats(found, row + 1u, vec4f(offset, max(part_at(pair.x).restitution, part_at(pair.y).restitution)));
    store_floats(found, row + 2u, vec4f(surface, max(part_at(pair.x).rolling_friction, part_at(pair.y).rolling_friction)));
    store_floats(found, row + FORCE_ROW + POINTS, rolling * f32(points) / f32(count));
  }
}
