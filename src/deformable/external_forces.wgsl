// The forces that last an interval: gravity, damping, the fluid's and a grip's. A pinned node gets its velocity.
// Also binds: counts, frame, materials, points, schedule, time_step, velocities
#include "deformable/nodes.wgsl"

var<table> nodes;
var<table> rigid_motions;
var<table> fluid_forces; // With the added mass
var<table, write> external_forces;

#if IS_GRIPPED
var<uniform> grip_target: vec4i;
var<table> grip_weights;

// rad/s. The pull stays the same through an interval of up to 4 ms, so a stiffer one would overshoot.
const GRIP_RATE = 40.0;
const FASTEST_PULL = 4.0; // m/s

fn grip_acceleration(node: u32) -> vec3f {
  let own = load_floats(grip_weights, node);
  let wanted = 0.5 * GRIP_RATE * (metres_between(position_of(node), grip_target.xyz) + own.xyz) * frame.axes;
  return own.w * 2.0 * GRIP_RATE * (wanted * (FASTEST_PULL / max(length(wanted), FASTEST_PULL)) - velocity_of(node));
}
#end

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= counts.nodes) {
    return;
  }
  let fixed = load_words(nodes, node);
  let mass = bitcast<f32>(fixed.z);
  let arm = metres_between(point_of(materials[fixed.w].anchor), point_of(node));
  let rigid = load_floats(rigid_motions, 2u * fixed.w).xyz + cross(load_floats(rigid_motions, 2u * fixed.w + 1u).xyz, arm);
  let damping = materials[fixed.w].damping;
  var load = mass * vec4f(frame.gravity + damping / (1.0 + 0.5 * damping * interval()) * (rigid - velocity_of(node)), 1.0);
#if IS_GRIPPED
  load += vec4f(mass * grip_acceleration(node), 0.0);
#end
  if (node < counts.wet_end) {
    load += load_floats(fluid_forces, node);
  }
  store_floats(external_forces, node, select(vec4f(load.xyz, 1.0 / load.w), vec4f(), is_pinned(fixed.y)));
}
