// Hands a piston what its gauge has counted in the step. One invocation.
// Also binds: clock
#include "fluid/now.wgsl"

var<uniform> guard: StepGuardView;
var<uniform> gauge: PistonGauge;
var<storage, read_write> tallies: array<vec2u>;
var<storage, read_write> piston_states: array<PistonState>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main() {
  if (guard.open == 0u) {
    return;
  }
  let count = dot(vec2f(tallies[gauge.number]), vec2f(1.0, 0x1p32f)) / f32(TALLY_ONE);
  tallies[gauge.number] = vec2u();
  var state = piston_states[gauge.number];
  let excess = count * gauge.rise - state.expected_reading;
  // The first reading is that of still water.
  state.mean_excess += select(clock.step * gauge.forgetting, 1.0, state.has_reading == 0u) * (excess - state.mean_excess);
  state.has_reading = 1u;
  // The piston answers half a step later, so this lags that much less.
  state.smoothed_excess += clock.step / max(gauge.lag + 0.5 * clock.step, clock.step) * (excess - state.mean_excess - state.smoothed_excess);
  piston_states[gauge.number] = state;
}
