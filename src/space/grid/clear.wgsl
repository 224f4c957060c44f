// Empties the grid. While the guard is shut it keeps the counts, from which the host learns how far to grow it.
#include "gpu/dispatch.wgsl"

var<uniform> guard: StepGuardView;
var<storage, read_write> directory: array<vec4u>;
var<storage, read_write> tile_counts: TileCountsView;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let entry = first_item(group) + lane;
  if (guard.open == 0u || entry >= arrayLength(&directory)) {
    return;
  }
  directory[entry] = vec4u();
  if (entry == 0u) {
    tile_counts = TileCountsView();
  }
}
