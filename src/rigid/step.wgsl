// What all the kernels of a step share.
#include "collision/frame.wgsl"
#include "gpu/dispatch.wgsl"

var<uniform> settings: RigidSettings;

// The shares of the added momentum that go back to a body in a step, and that are kept for later; see "collision/loads.wgsl".
// A fluid on a grid takes its own back itself.
fn momentum_shares() -> vec2f {
  return select(vec2f(f32(settings.meets_nodes), 0.0), vec2f(0.3, 0.7), settings.is_in_sph != 0u);
}

// A body's time at rest once it sleeps.
const ASLEEP = 1e9;
