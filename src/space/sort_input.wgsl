// What the sort takes in: a chunk's own particles and its guests.
#include "gpu/dispatch.wgsl"
#include "space/chunk.wgsl"

var<uniform> gate: GateView;
var<uniform> header: ListHeaderView;
var<storage, read> positions: array<vec4u>;

// Dead for a slot that is not in use.
fn position_to_sort(slot: u32) -> vec4u {
  if (gate.open == 0u || slot >= header.count + header.guests) {
    return vec4u(DEAD_ID);
  }
  return positions[slot];
}
