// The forces that last an interval: gravity, damping, the fluid's, a loose pin's and a grip's. A pinned node gets its velocity.
// Also binds: counts, frame, materials, points, rigid_motions, schedule, time_step, traits, velocities
#include "deformable/rigid_velocity.wgsl"
#include "deformable/traits.wgsl"

var<table> nodes;
var<table> fluid_forces; // With the added mass
var<table> pin_velocities; // With the rate at which a loose pin draws the node to that
var<table> setbacks;
var<table, write> external_forces;

#if IS_GRIPPED
var<uniform> grip_target: vec4i;
var<table> grip_weights;

// rad/s. The pull stays the same through an interval of up to 4 ms, so a stiffer one would overshoot.
const GRIP_RATE = 40.0;
const FASTEST_PULL = 4.0; // m/s

fn grip_acceleration(node: u32) -> vec3f {
  let own = load_floats(grip_weights, node);
  let wanted = 0.5 * GRIP_RATE * (metres_between(point_of(node), grip_target.xyz) + own.xyz) * frame.axes;
  return own.w * 2.0 * GRIP_RATE * (wanted * (FASTEST_PULL / max(length(wanted), FASTEST_PULL)) - velocity_of(node));
}
#end

// Contacts should keep a node where it is shown. This is for one that gets away from them all the same.
fn recall_of(node: u32) -> vec3f {
  let setback = vec3f(load_ints(setbacks, node).xyz) * frame.unit;
  if (all(setback == vec3f())) {
    return vec3f();
  }
  return 0.1 * crush_in(load_ints(points, node).w).heaviness * max(1.0 - 2.0 * traits_of(node).radius / length(setback), 0.0) * setback / (schedule.interval * schedule.interval);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= counts.nodes) {
    return;
  }
  let fixed = load_words(nodes, node);
  let mass = bitcast<f32>(fixed.z);
  var pin = vec4f();
  if ((fixed.y & CARRIED) != 0u) {
    pin = load_floats(pin_velocities, node);
  }
  let rigid = rigid_velocity_of(node, fixed.w);
  let damping = materials[fixed.w].damping;
  var load = mass * vec4f(frame.gravity + damping / (1.0 + 0.5 * damping * interval()) * (rigid - velocity_of(node)), 1.0);
  load += vec4f(mass * pin.w * (pin.xyz - velocity_of(node)), 0.0);
  if (node < counts.paired_end) {
    load += vec4f(mass * recall_of(node), 0.0);
  }
#if IS_GRIPPED
  load += vec4f(mass * grip_acceleration(node), 0.0);
#end
  if (node < counts.wet_end) {
    load += load_floats(fluid_forces, node);
  }
  store_floats(external_forces, node, select(vec4f(load.xyz, 1.0 / load.w), vec4f(pin.xyz, 0.0), is_pinned(fixed.y)));
}
