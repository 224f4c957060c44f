// How cloths and soft bodies answer the sums of "fluid/flip/push_nodes.wgsl", by the kinematically coupled scheme with
// beta = 1 (Bukac et al. 2013). Both here and in its own steps, a node has the inertia of the layer of water on it. The
// pressure of the last step is taken to be balanced by the solid, which therefore yields only to the change. A node's
// `pushes` are that pressure as an acceleration of the layer, which does not depend on how many cells meet the node.
// Also binds: clock, exact_sums, flip, fluid, frame, grid, guard, load_window, loads, solve, spray_loads, stage, tiling
#include "collision/frame.wgsl"
#include "collision/loads.wgsl"
#include "compute/exact_sum.wgsl"
#include "fluid/flip/spray.wgsl"
#include "fluid/flip/stage.wgsl"
#include "gpu/dispatch.wgsl"
#include "gpu/table.wgsl"

var<uniform> node_count: u32;
var<table> pushes;
var<table, write> node_results; // A change of velocity, and after the solve the new push

// Cells meet a fine mesh at only some of its nodes, so one that is missed keeps most of its push.
const MEMORY = 0.9;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  let row = 3u * frame.first_wall + node;
  if (!is_wanted() || node >= node_count || !has_load(row)) {
    return;
  }
  let load = take_load(row);
  let is_wet = load.w > 1e-4;
  let change = select(vec3f(), load.xyz / max(load.w, 1e-4), is_wet);
  let last = load_floats(pushes, node).xyz;
  let share_of_step = frame.longest_step / fluid.longest_step;
  if (stage == FINISH) {
    add_load(row, load_floats(spray_loads, row) * vec4f(vec3f(share_of_step), 1.0));
  }
  var result = change;
  if (stage == PREDICT) {
    result = -kick() * last;
  } else if (stage == ITERATE) {
    add_exactly(1u, dot(load.xyz, change) * flip.particle_volume);
  } else if (is_wet) {
    result = change / kick();
    add_load(row, load.w * vec4f(share_of_step * (clock.step * result + change - kick() * last), 1.0));
  } else {
    result = MEMORY * last;
  }
  store_floats(node_results, node, vec4f(result, 0.0));
}
