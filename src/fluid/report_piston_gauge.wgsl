// Hands a piston what its gauge has counted in the step. One invocation.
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
  state.excess = count * gauge.rise - gauge.depth - state.expected_reading;
  // Seeding fills the depth only to within half a layer.
  if (state.has_reading == 0u) {
    state.mean_excess = state.excess;
    state.has_reading = 1u;
  }
  piston_states[gauge.number] = state;
}
