// A node whose mass was coupled to a body gains the body's lag, and so takes over its share of the added momentum.
// Also binds: counts, frame, load_window, loads, materials, points, poses, schedule, shapes, time_step, velocities
#include "deformable/nodes.wgsl"
#include "collision/pose_table.wgsl"
#include "collision/rigid_impulse.wgsl"
#include "collision/shape_table.wgsl"

var<table> body_couplings;
var<table, write> kicks; // Impulses for the interval's first substep

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= counts.reacting_end) {
    return;
  }
  let coupling = load_words(body_couplings, node);
  let kick = bitcast<f32>(coupling.y) * pose_at(coupling.x).lag.xyz;
  apply_rigid_impulse(coupling.x, vec3f(), Impulse(-kick, 0.0), shape_at(coupling.x).inverse_mass);
  store_floats(kicks, node, vec4f(kick, 0.0));
}
