// The fastest particle, which gravity speeds up, may cross `courant` cells: v dt + g dt^2 = C h.
// Also binds: clock, fluid, guard, reductions
#include "fluid/clock.wgsl"
#if THICK
#include "fluid/ticks.wgsl"
#end

var<uniform> flip: Flip;

fn step_rate() -> f32 {
  let rate = (clock.speed + sqrt(clock.speed * clock.speed + 4.0 * length(flip.strongest_gravity) * flip.longest_move)) / (2.0 * flip.longest_move);
#if THICK
  // The steps of a flow that only viscosity holds back grow with its age, which resolves how it starts.
  let age = in_float(step_start());
  return max(max(rate, 1.0 / max(age * fluid.tick / 32.0, flip.first_step)), 1.0 / fluid.longest_step);
#else
  return max(rate, 1.0 / fluid.longest_step);
#end
}

// Velocities hold in the middle of a step, so a very short last one brings them up to the time of the stop. A step that
// close stops have cut to a quarter of its length lags too little to be worth that.
fn ticks_held_back() -> u32 {
  return select(0u, clock.step_ticks / 256u, clock.step_ticks > clock.allowed_ticks / 4u);
}

fn take_travel() -> f32 {
  let travel = bitcast<f32>(reductions.travel);
  reductions.travel = 0u;
  return travel;
}
