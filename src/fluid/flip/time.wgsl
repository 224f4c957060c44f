#include "fluid/flip/model.wgsl"
#include "fluid/now.wgsl"

// The step is a leapfrog: velocities hold in the middle of a step, so forces act from the last middle to this one.
fn kick() -> f32 {
  return 0.5 * (clock.previous_step + clock.step);
}
