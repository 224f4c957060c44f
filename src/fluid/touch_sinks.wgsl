// Removes the particles that lie in a sink which is a mesh.
#include "fluid/touch.wgsl"
#include "gpu/dispatch.wgsl"
#include "solids/rays.wgsl"
#include "space/chunk.wgsl"

var<uniform> gate: GateView;
var<uniform> header: ListHeaderView;
var<storage, read_write> positions: array<vec4u>;
var<storage, read_write> watch: Watch;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let slot = first_item(group) + lane;
  if (gate.open == 0u || slot >= header.count) {
    return;
  }
  let point = solid_point(place_of(positions[slot].xyz));
  for (var figure = frame.walls_end; figure < frame.figures_end; figure++) {
    if (!has_role(figure, SINK)) {
      continue;
    }
    if (is_in_region(figure, point)) {
      positions[slot].w = DEAD_ID;
      atomicAdd(&watch.removed, 1u);
      return;
    }
  }
}
