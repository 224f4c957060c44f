// Finds the rigid surfaces that each node may meet before the next search, and writes its note.
#include "solids/deformable/planes.wgsl"
#include "solids/deformable/stride.wgsl"
#include "solids/deformable/thickness.wgsl"
#include "solids/nearest.wgsl"

var<table> nodes;
var<table> pair_tallies;
var<table> grown_times;
var<table, write> notes;
var<table, write> planes;
var<table, write> levers; // The arm from the figure, and the figure

// The share of its thickness by which a node that lies too deep rises in an interval.
const RECOVERY = 0.05;

fn fastest_figure() -> f32 {
  var speed = 0.0;
  for (var figure = 0u; figure < frame.bodies_end; figure++) {
    speed = max(speed, length(poses[figure].velocity) + length(poses[figure].spin) * length(figures[figure].half_size));
  }
  return speed;
}

fn write_planes(node: u32, material: u32) {
  let position = position_of(node);
  let full = full_thickness(node, material);
  let to_grow = max(load_floats(grown_times, node).x - time_step.end_time + time_step.dt - f32(intervals_done.x) * interval(), 0.0);
  let growth = full / GROWING_TIME * min(to_grow / pace.interval, 1.0); // m/s
  let thickness = full * (1.0 - to_grow / GROWING_TIME);
  // Since the poses held. Where there are strides, no figure moves.
  let elapsed = select(f32(intervals_done.x) * interval(), 0.0, pace.longest_stride > 1.0);
  let closing = f32(stride_at(velocity_of(node))) * length(velocity_of(node)) + fastest_figure() + pace.speed;
  find_touches(position, full + closing * (elapsed + interval()), RIGID, NO_FIGURE, MAX_TOUCHES);
  var lift = RECOVERY * full / pace.interval;
  for (var index = 0u; index < touch_count; index++) {
    let touch = touches[index];
    let velocity = velocity_at_touch(touch, position);
    let friction = materials[material].root_friction * sqrt(figures[touch.figure].friction);
    store_floats(planes, normal_row(node, index), vec4f(touch.normal, touch.distance - thickness - elapsed * dot(velocity, touch.normal)));
    store_floats(planes, motion_row(node, index), vec4f(velocity + growth * touch.normal, friction));
    if (counts.reacting_end > 0u) {
      store_words(levers, reaction_row(node, index), vec4u(bitcast<vec3u>(arm_to_touch(touch, position)), touch.figure));
    }
    // A node that is squeezed under a body must bear its weight.
    if (figures[touch.figure].inverse_mass > 0.0) {
      lift = full / pace.interval;
    }
  }
  if (touch_count > 0u) {
    store_ints(planes, start_row(node), vec4i(position, bitcast<i32>(lift)));
  }
}

fn renew(node: u32) {
  var tally = vec4u();
  if (node < counts.paired_end) {
    tally = load_words(pair_tallies, node);
  }
  // A note is written whole, so new pairs call for new planes.
  if (!is_due(velocity_of(node)) && tally.z != intervals_done.x) {
    return;
  }
  let fixed = load_words(nodes, node);
  if (node < counts.surface_end && !is_pinned(fixed.y)) {
    write_planes(node, fixed.w);
  }
  store_words(notes, node, vec4u(fixed.x, fixed.y | (tally.x << 2u) | touch_count, tally.y, fixed.w));
}

// A thread takes several nodes, since clearing its touches costs more than passing over a node.
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  if (time_step.dt == 0.0) {
    return;
  }
  for (var node = first_item(group) + lane; node < counts.nodes; node += items_in_dispatch(group)) {
    touch_count = 0u;
    renew(node);
  }
}
