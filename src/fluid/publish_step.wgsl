// Has the solids take a substep of the fluid's step, or none if the guard was shut. One invocation.
// Also binds: clock, fluid
#include "fluid/model.wgsl"
#include "fluid/now.wgsl"
#include "fluid/ticks.wgsl"

var<uniform> substep: vec2f; // How many follow this one, and how many there are
var<uniform> guard: StepGuardView;
var<storage, read_write> time_step: TimeStep;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main() {
  time_step.dt = 0.0;
  if (guard.open != 0u) {
    let dt = select(clock.step / substep.y, clock.step, substep.y == 1.0);
    let end = moment_at(step_end(), fluid.epoch_bits, fluid.tick);
    time_step = TimeStep(dt, in_float(step_end()) * fluid.tick - substep.x * dt, end.epochs, select(end.seconds - substep.x * dt, 0.0, end.epochs == 0));
  }
}
