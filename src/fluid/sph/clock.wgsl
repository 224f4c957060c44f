// The SPH's step is bound by sound, by acceleration and by diffusion (Monaghan 1992, section 10).
// Also binds: clock, fluid, guard, reductions, sph
#include "fluid/clock.wgsl"
#include "fluid/sph/model.wgsl"

fn step_rate() -> f32 {
  let h = 0.5 * sph.support_radius;
  return max((sph.sound_speed + clock.speed) / h, 2.0 * sqrt(clock.acceleration / h)) / sph.cfl + sph.damping_rate;
}

fn ticks_held_back() -> u32 {
  return 0u;
}

fn take_travel() -> f32 {
  return clock.speed * (clock.closing_drift + clock.opening_drift) / sph.support_radius;
}
