// Keeps the last results of "fluid/flip/respond_nodes.wgsl" for the next step.
#include "gpu/dispatch.wgsl"
#include "gpu/table.wgsl"

var<uniform> guard: StepGuardView;
var<uniform> node_count: u32;
var<table> node_results;
var<table, write> pushes;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (guard.open != 0u && node < node_count) {
    store_words(pushes, node, load_words(node_results, node));
  }
}
