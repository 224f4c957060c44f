// Sums the motion and the compression in each tile, in fixed point so that the order does not matter.
#include "fluid/fence.wgsl"
#include "fluid/model.wgsl"
#include "gpu/dispatch.wgsl"
#include "space/chunk.wgsl"

var<uniform> gate: GateView;
var<uniform> header: ListHeaderView;
var<storage, read> positions: array<vec4u>;
var<storage, read> payloads: array<vec4f>;
var<storage, read_write> stirrings: array<Stirring>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let slot = first_item(group) + lane;
  if (gate.open == 0u || slot >= header.count) {
    return;
  }
  if (positions[slot].w == DEAD_ID) {
    return;
  }
  let tile = tile_at(place_of(positions[slot].xyz));
  // Sound carries a speed of c s with a compression s.
  let motion = payloads[slot] * vec4f(vec3f(1.0), fluid.sound_speed) * fence.steps_per_speed;
  let fixed = bitcast<vec4u>(vec4i(round(motion)));
  for (var term = 0; term < 4; term++) {
    atomicAdd(&stirrings[tile].sums[term], fixed[term]);
  }
  atomicAdd(&stirrings[tile].particles, 1u);
  if (length(motion.xyz) > f32(SPLASH_STEPS)) {
    atomicStore(&stirrings[tile].splashes, 1u);
  }
}
