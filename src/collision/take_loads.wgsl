// Moves a window of sums into a table, as floats, and clears it.
// Also binds: load_window, loads
#include "gpu/dispatch.wgsl"
#include "gpu/table.wgsl"
#include "collision/loads.wgsl"

var<uniform> time_step: TimeStep;
var<table, write> taken_loads;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let row = load_window.x + first_item(group) + lane;
  if (time_step.dt != 0.0 && has_load(row)) {
    store_floats(taken_loads, row, take_load(row));
  }
}
