// What the sort takes in: a chunk's own particles and its ghosts.
#include "gpu/dispatch.wgsl"
#include "space/store/chunk.wgsl"

var<uniform> guard: StepGuardView;
var<uniform> header: ListHeaderView;
var<storage, read> positions: array<vec4u>;

// Dead for a slot that is not in use.
fn position_to_sort(slot: u32) -> vec4u {
  if (guard.open == 0u || slot >= header.count + header.ghosts) {
    return vec4u(DEAD_ID);
  }
  return positions[slot];
}
