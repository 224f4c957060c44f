// Sums the motion and the compression in each tile, in fixed point so that the order does not matter.
// Also binds: awake_mask, chunk, fluid, grid, obstacles
#include "fluid/awake_mask.wgsl"
#include "fluid/model.wgsl"
#include "gpu/dispatch.wgsl"
#include "space/store/chunk.wgsl"

var<uniform> guard: StepGuardView;
var<uniform> header: ListHeaderView;
var<storage, read> positions: array<vec4u>;
var<storage, read> payloads: array<vec4f>;
var<storage, read_write> activities: array<TileActivity>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let slot = first_item(group) + lane;
  if (guard.open == 0u || slot >= header.count) {
    return;
  }
  if (positions[slot].w == DEAD_ID) {
    return;
  }
  let tile = tile_at(place_of(positions[slot].xyz));
  // Sound carries a speed of c s with a compression s.
  let motion = payloads[slot] * vec4f(vec3f(1.0), fluid.reference_speed) * awake_mask.steps_per_speed;
  let fixed = bitcast<vec4u>(vec4i(round(motion)));
  for (var term = 0; term < 4; term++) {
    atomicAdd(&activities[tile].sums[term], fixed[term]);
  }
  atomicAdd(&activities[tile].particles, 1u);
  if (length(motion.xyz) > f32(SPLASH_STEPS)) {
    atomicStore(&activities[tile].splashes, 1u);
  }
}
