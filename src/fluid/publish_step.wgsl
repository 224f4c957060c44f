// Has the solids take the step that the fluid has just taken, or none if the guard was shut. One invocation.
// Also binds: clock, fluid
#include "fluid/model.wgsl"
#include "fluid/now.wgsl"

var<uniform> guard: StepGuardView;
var<storage, read_write> time_step: TimeStep;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main() {
  time_step.dt = 0.0;
  if (guard.open != 0u) {
    let left = vec2u(clock.ticks_left_low - clock.step_ticks, clock.ticks_left_high - u32(clock.ticks_left_low < clock.step_ticks));
    let ticks = vec2f(clock.goal - left - vec2u(0u, u32(clock.goal.x < left.x)));
    time_step = TimeStep(clock.step, (ticks.x + 0x1p32f * ticks.y) * fluid.tick);
  }
}
