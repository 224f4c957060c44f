// What all the kernels of a step share.
#include "collision/frame.wgsl"
#include "gpu/dispatch.wgsl"

var<uniform> settings: RigidSettings;

// The share of the added momentum that goes back to a body in a step; see "collision/loads.wgsl".
fn returned_share() -> f32 {
  return select(1.0, 0.3, settings.is_in_sph != 0u);
}

// A body's time at rest once it sleeps.
const ASLEEP = 1e9;
