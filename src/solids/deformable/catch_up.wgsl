// A node that lent its mass to a body takes the body's lag, and so pays off its share of the body's debt.
#include "solids/deformable/nodes.wgsl"
#include "solids/loads.wgsl"

var<uniform> figures: array<Figure, MAX_FIGURES>;
var<uniform> poses: array<Pose, MAX_FIGURES>;
var<table> lent;
var<table, write> kicks; // Impulses for the interval's first substep

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= counts.reacting_end) {
    return;
  }
  let loan = load_words(lent, node);
  let kick = bitcast<f32>(loan.y) * poses[loan.x].lag.xyz;
  add_load(2u * loan.x, vec4f(-figures[loan.x].inverse_mass * kick, 0.0));
  store_floats(kicks, node, vec4f(kick, 0.0));
}
