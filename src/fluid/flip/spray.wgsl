#include "fluid/flip/time.wgsl"
#include "gpu/table.wgsl"

var<table> spray_loads; // The last step's sums of "fluid/flip/splash.wgsl", in the rows of "collision/loads.wgsl"

// Particles gather speed in the short step at a stop, but lose it to a solid only in the next one. So that a force is
// read from both together, a rigid solid leaves this share of the last step's sums for later.
fn share_left() -> f32 {
  return 1.0 - clock.previous_step / max(clock.step, max(clock.previous_step, 1e-30));
}
