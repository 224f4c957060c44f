// dv/dt = rate (1 - r^2 / radius^2) (u - v), solved exactly over a step, so that no rate overshoots.
#include "geometry/grid.wgsl"

var<uniform> stirrer: Stirrer;

// 1/s; 0 outside the sphere and its periodic images.
fn stirring_rate(place: Place) -> f32 {
  var offset = vector_between(stirrer.centre, place);
  if (PERIODIC) {
    let period = vec3f(grid.period) * grid.stretch;
    offset -= period * round(offset / max(period, vec3f(1.0)));
  }
  if (length(offset) >= stirrer.radius) {
    return 0.0;
  }
  let share = length(offset) / stirrer.radius;
  return stirrer.rate * (1.0 - share * share);
}

fn dragged(velocity: vec3f, rate: f32, seconds: f32) -> vec3f {
  return mix(stirrer.velocity, velocity, exp(-rate * seconds));
}
