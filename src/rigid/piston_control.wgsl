// Takes a piston's correction through the time step. One invocation.
// Also binds: piston, piston_states
#include "rigid/piston.wgsl"

var<uniform> time_step: TimeStep;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main() {
  let state = piston_states[piston.number];
  piston_states[piston.number].correction = clamp(state.correction + time_step.dt * speed_of_correction(state), -piston.room, piston.room);
}
