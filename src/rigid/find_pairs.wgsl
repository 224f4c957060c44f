// The broad phase: lists the pairs of solids whose bounds overlap. Those with a mesh fill the list from its end.
// Also binds: body_grid, bounds, frame, parts, poses, settings, shapes, surface_faces, surface_points
#include "collision/nearby.wgsl"
#include "collision/shapes.wgsl"
#include "rigid/bounds.wgsl"
#include "rigid/parts.wgsl"
#include "rigid/step.wgsl"

var<uniform> time_step: TimeStep;
var<storage, read_write> status: RigidStatus;
var<storage, read_write> pairs: array<vec2u>;
var<table> body_growths;
var<table> joined_pairs; // In rising order, with the lesser shape first

fn are_joined(one: u32, other: u32) -> bool {
  let wanted = vec2u(min(one, other), max(one, other));
  var first = 0u;
  for (var count = settings.joints; count > 1u; count -= count / 2u) {
    let pair = load_words(joined_pairs, first + count / 2u).xy;
    first += select(0u, count / 2u, pair.x < wanted.x || (pair.x == wanted.x && pair.y <= wanted.y));
  }
  return all(load_words(joined_pairs, first).xy == wanted);
}

// Each pair of bodies is left to the one on the lower level of the grid.
fn is_left_to(body: u32, level: u32, other: u32) -> bool {
  if (!is_body(other)) {
    return has_role(other, RIGID);
  }
  let other_level = level_of_body(other);
  return other_level > level || (other_level == level && other > body);
}

fn add_pair(body: u32, other: u32) {
  let one = part_at(body);
  let two = part_at(other);
  if ((one.group & two.mask) == 0u || (two.group & one.mask) == 0u || are_joined(body, other)) {
    return;
  }
  let radii = vec2f(shape_at(body).radius, shape_at(other).radius);
  let swaps = is_body(other) && (radii.y < radii.x || (radii.y == radii.x && other < body));
  let pair = select(vec2u(body, other), vec2u(other, body), swaps);
  var slot: u32;
  if (one.form == TRIANGLES_FORM || two.form == TRIANGLES_FORM) {
    slot = settings.pair_capacity - 1u - atomicAdd(&status.mesh_pairs, 1u);
  } else {
    slot = atomicAdd(&status.pairs, 1u);
  }
  if (slot < settings.pair_capacity) {
    pairs[slot] = pair;
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let item = first_item(group) + lane;
  let body = frame.first_body + item / settings.lanes_for_pairs;
  if (time_step.dt == 0.0 || atomicLoad(&status.skipped) != 0u || body >= frame.spares || !is_present(body)) {
    return;
  }
  let own = bounds_of(body);
  let level = level_of_body(body);
  var near = share_of_shapes_near(vec2u(item % settings.lanes_for_pairs, settings.lanes_for_pairs), level, own.position, shape_at(body).radius + load_floats(body_growths, body - frame.first_body).x, frame.walls_end);
  while (next_shape(&near)) {
    if (is_left_to(body, level, near.shape)) {
      let other = bounds_of(near.shape);
      let apart = arm_from(near.shape, own.position);
      if (all(max(own.low + apart - other.high, other.low - own.high - apart) * frame.axes <= vec3f())) {
        add_pair(body, near.shape);
      }
    }
  }
}
