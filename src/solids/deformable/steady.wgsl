// The forces that last an interval: gravity, damping and the fluid's. A pinned node gets its velocity.
#include "solids/deformable/nodes.wgsl"

var<table> nodes;
var<table> whole_motions;
var<table> fluid_forces; // With the mass that is borrowed
var<table, write> steady_forces;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (beat.step == 0.0 || node >= counts.nodes) {
    return;
  }
  let fixed = load_words(nodes, node);
  let mass = bitcast<f32>(fixed.z);
  let arm = metres_between(point_of(materials[fixed.w].anchor), point_of(node));
  let whole = load_floats(whole_motions, 2u * fixed.w).xyz + cross(load_floats(whole_motions, 2u * fixed.w + 1u).xyz, arm);
  let damping = materials[fixed.w].damping;
  var load = mass * vec4f(frame.gravity + damping / (1.0 + 0.5 * damping * interval()) * (whole - velocity_of(node)), 1.0);
  if (node < counts.wet_end) {
    load += load_floats(fluid_forces, node);
  }
  store_floats(steady_forces, node, select(vec4f(load.xyz, 1.0 / load.w), vec4f(), is_pinned(fixed.y)));
}
