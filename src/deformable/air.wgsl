// The air's push on cloth: pressure drag and lift along the normal, and a little skin friction.
#include "deformable/nodes.wgsl"

const PRESSURE_COEFFICIENT = 1.2;
const SKIN_COEFFICIENT = 0.02;
// The amplitude of each of three waves that ride on the wind. Nothing else would set a flat flag waving.
const GUST = 0.08;

fn wind_at(material: u32, point: vec3i) -> vec3f {
  let wind = materials[material].wind;
  let place = (vec3f(point) * frame.unit - wind * time_step.end_time) / materials[material].size;
  let turns = place * mat3x3f(vec3f(1.31, 0.83, 0.37), vec3f(-0.41, 0.67, 1.53), vec3f(0.79, -1.73, 0.59));
  let sways = mat3x3f(vec3f(0.0, -0.41, 0.91), vec3f(0.85, 0.52, 0.0), vec3f(0.49, 0.46, 0.74));
  return wind + GUST * length(wind) * (sways * sin(6.2831853 * fract(turns)));
}

// On a third of a face, whose normal is as long as twice its area.
fn air_force(material: u32, air: vec3f, normal: vec3f) -> vec3f {
  let twice_area = max(length(normal), 1e-30);
  let square_on = dot(air, normal) / twice_area * normal;
  // The force is constant over a bending step, in which it must not make the cloth outrun the air.
  let flux = min(0.5 * materials[material].air_density * length(air), 0.25 * materials[material].areal_density / schedule.bending_step);
  return flux / 6.0 * (PRESSURE_COEFFICIENT * square_on + SKIN_COEFFICIENT * (twice_area * air - square_on));
}
