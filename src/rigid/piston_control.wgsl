// Takes a piston's control through the time step. One invocation.
// Also binds: piston, piston_states
#include "rigid/piston.wgsl"

var<uniform> time_step: TimeStep;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main() {
  let dt = time_step.dt;
  if (dt == 0.0) {
    return;
  }
  var state = piston_states[piston.number];
  state.correction = clamp(state.correction + dt * speed_of_correction(state), -piston.room, piston.room);
  state.mean_excess += dt * piston.control.w * (state.excess - state.mean_excess);
  // Euler's step lags one step less than the filter, and the reading is that much older.
  state.smoothed_excess += dt / max(piston.control.z, dt) * (state.excess - state.mean_excess - state.smoothed_excess);
  piston_states[piston.number] = state;
}
