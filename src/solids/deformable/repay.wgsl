// Ends a time step in fluid, by the scheme of "solids/loads.wgsl".
#include "solids/deformable/nodes.wgsl"

var<table> fluid_forces;
var<table> loans;
var<table> arrears;
var<table, write> debts;
var<table, write> lags;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= counts.wet_end) {
    return;
  }
  let loan = load_floats(loans, node);
  let debt = load_floats(fluid_forces, node).w * (velocity_of(node) - loan.xyz);
  store_floats(debts, node, vec4f(debt, 0.0) + load_floats(arrears, node));
  store_floats(lags, node, vec4f(debt / max(loan.w, 1e-30), 0.0));
}
