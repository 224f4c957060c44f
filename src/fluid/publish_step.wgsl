// Has the solids take a substep of the fluid's step, or none if the guard was shut. One invocation.
// Also binds: clock, fluid
#include "fluid/model.wgsl"
#include "fluid/now.wgsl"

var<uniform> substep: vec2f; // How many follow this one, and how many there are
var<uniform> guard: StepGuardView;
var<storage, read_write> time_step: TimeStep;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main() {
  time_step.dt = 0.0;
  if (guard.open != 0u) {
    let left = vec2u(clock.ticks_left_low - clock.step_ticks, clock.ticks_left_high - u32(clock.ticks_left_low < clock.step_ticks));
    let ticks = vec2f(clock.goal - left - vec2u(0u, u32(clock.goal.x < left.x)));
    let dt = select(clock.step / substep.y, clock.step, substep.y == 1.0);
    time_step = TimeStep(dt, (ticks.x + 0x1p32f * ticks.y) * fluid.tick - substep.x * dt);
  }
}
