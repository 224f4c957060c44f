// The pressure solve takes a body to be free. If a joint, a rope or a contact holds it, the water would be driven in every step
// by a motion that never comes. So the part of the water's force that was opposed in the last step is forecast for the next.
// It acts through the body's substeps, where its constraints bear it, and the solve finds only what differs from it. The
// constraints also feel some of the water's inertia, whose momentum goes back to the solve, so that the forecast soon settles.
#include "collision/pose_table.wgsl"
#include "fluid/flip/time.wgsl"
#include "rigid/inertia.wgsl"

var<storage, read_write> forecasts: array<Forecast>; // Of each body

// Of the way to what the constraints have borne. More would make a light body bounce off what it strikes.
const FOLLOWING = 0.35;
const SLIGHT = 0.05; // As a share of a force, or of the speed that it gives in a step

fn weight_of_body(shape: u32) -> vec3f {
  return fluid.gravity / shape_at(shape).inverse_mass;
}

// Of the lightest material.
fn water_density() -> f32 {
  return flip.least_density * frame.particle_mass / (flip.particle_volume * pow(flip.cell, f32(DIMENSIONS)));
}

// As much of `wanted` as a force gives.
fn part_along(wanted: vec3f, force: vec3f) -> vec3f {
  return wanted * saturate(dot(force, wanted) / max(dot(wanted, wanted), 1e-30));
}

// In kg. It must be less than the true added mass in every direction. `wet_area` is in m^2.
fn least_added_mass(shape: u32, wet_area: f32) -> f32 {
  let size = select(shape_at(shape).half_size.xzz, shape_at(shape).half_size, THREE_DIMENSIONS);
  let roundness = select(min(size.x, min(size.y, size.z)) / max(size.x, max(size.y, size.z)), 1.0, shape_at(shape).kind == SPHERE);
  let wetness = saturate(wet_area / part_at(shape).area);
  // Cloths and soft bodies lend a body their own mass instead.
  return select(select(0.6, 0.3, THREE_DIMENSIONS) * water_density() * part_at(shape).volume * roundness * wetness * wetness, 0.0, frame.bodies_end < frame.first_wall);
}

// The impulse and the moment that the body has had before this solve has found them.
fn impulses_ahead(shape: u32, is_wet: bool) -> mat2x3f {
  let last = forecasts[shape - frame.first_body];
  // At the start it is taken to float.
  let force = select(last.force, -weight_of_body(shape), is_wet && clock.previous_step == 0.0);
  return mat2x3f(kick() * force - last.added_mass * (pose_at(shape).velocity - last.velocity), kick() * last.torque);
}

// The part of the water's force, in N, that did not move the body in the last step.
fn opposed_force(shape: u32) -> vec3f {
  let last = forecasts[shape - frame.first_body];
  return last.force - (1.0 / shape_at(shape).inverse_mass + last.added_mass) * (pose_at(shape).velocity - last.velocity) / clock.previous_step;
}

// The way in which a body at rest presses on what holds it, or zeros. At the start it is taken to rest on something.
fn held_way(shape: u32) -> vec3f {
  let last = forecasts[shape - frame.first_body];
  let weight = weight_of_body(shape);
  let velocity = pose_at(shape).velocity;
  if (last.seconds == 0.0 || clock.previous_step == 0.0) {
    return select(vec3f(), weight / max(length(weight), 1e-30), all(velocity == vec3f()));
  }
  let borne = opposed_force(shape) + weight;
  let size = length(borne);
  let way = borne / max(size, 1e-30);
  let is_at_rest = abs(dot(velocity, way)) < SLIGHT * size * shape_at(shape).inverse_mass * last.seconds;
  return select(vec3f(), way, is_at_rest && size > SLIGHT * max(length(weight), length(last.force)));
}

// `load` is the water's force and torque in this step, and `changes` what it would add to the velocity and the spin of a
// body that nothing holds.
fn forecast_for(shape: u32, load: mat2x3f, changes: mat2x3f, wet_area: f32) -> Forecast {
  let last = forecasts[shape - frame.first_body];
  let pose = pose_at(shape);
  let mass = 1.0 / shape_at(shape).inverse_mass;
  let support = part_along(-weight_of_body(shape), load[0]);
  var next = Forecast(pose.velocity + changes[0], pose.spin + changes[1], support, vec3f(), vec3f(), vec3f(), least_added_mass(shape, wet_area), kick());
  let seconds = clock.previous_step;
  if (last.seconds > 0.0 && seconds > 0.0) {
    // The short step at a stop takes back a kick that stands for a far longer time.
    let following = FOLLOWING * min(seconds / last.seconds, 1.0);
    let opposed_torque = last.torque - mass * momentum_of_spin(shape, pose.orientation, pose.spin - last.spin) / seconds;
    next.held_force = mix(last.held_force, opposed_force(shape) - support, following);
    next.held_torque = mix(last.held_torque, opposed_torque, following);
    // A blow is not forecast. The bound has room, for if it acted on a steady force it would feed the load's ripples back.
    next.force += part_along(next.held_force, 2.0 * (load[0] - support));
    next.torque = part_along(next.held_torque, 2.0 * load[1]);
  }
  return next;
}
