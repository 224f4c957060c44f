// The fastest particle, which gravity speeds up, may cross `courant` cells: v dt + g dt^2 = C h.
// Also binds: clock, fluid, guard, reductions
#include "fluid/clock.wgsl"

var<uniform> flip: Flip;

fn step_rate() -> f32 {
  let rate = (clock.speed + sqrt(clock.speed * clock.speed + 4.0 * length(fluid.gravity) * flip.longest_move)) / (2.0 * flip.longest_move);
  return max(rate, 1.0 / fluid.longest_step);
}

// Velocities hold in the middle of a step, so a very short last one brings them up to the time of the stop. Stops that
// are only one or two steps apart go without, since it would add half or more to their cost.
fn ticks_held_back() -> u32 {
  let sliver = clock.allowed_ticks / 128u;
  return select(0u, sliver, clock.steps_since_stop >= 2u && clock.step_ticks > 16u * sliver);
}

fn take_travel() -> f32 {
  let travel = bitcast<f32>(reductions.travel);
  reductions.travel = 0u;
  return travel;
}
