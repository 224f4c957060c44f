// A piston that makes waves; see "hydraulics/piston.hpp".
var<storage, read> piston: Piston;
var<storage, read_write> piston_states: array<PistonState>;

// It has none outwards once its room is used up.
fn speed_of_correction(state: PistonState) -> f32 {
  let speed = -piston.gain * state.smoothed_excess - piston.leak * state.correction;
  return select(speed, 0.0, abs(state.correction) >= piston.room && speed * state.correction >= 0.0);
}
