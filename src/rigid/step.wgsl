// What all the kernels of a step share.
#include "collision/frame.wgsl"
#include "gpu/dispatch.wgsl"

var<uniform> settings: RigidSettings;

fn is_body(shape: u32) -> bool {
  return shape >= frame.first_body && shape < frame.bodies_end;
}

// A body's time at rest once it sleeps.
const ASLEEP = 1e9;
