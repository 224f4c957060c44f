// The relation of a particle to a neighbour.
#include "fluid/sph/handover.wgsl"
#include "fluid/now.wgsl"
#include "fluid/sph/particle.wgsl"
#include "space/store/neighbours.wgsl"

const SOFTENING = 0.0025; // (0.1 h)^2 in support radii; keeps the artificial viscosity finite

// From a neighbour to this particle. Pair sums stay in position units, UNITS_PER_CELL to a support radius, and are
// scaled once at the end.
fn units_from_neighbour(particle: Particle, index: u32) -> vec3f {
  let apart = vec3f(bitcast<vec3i>(particle.position - sorted_positions[index].xyz));
  if (PERIODIC) {
    return apart * grid.stretch;
  }
  return apart;
}

// A neighbour as the pair sums see it, in position units.
struct Pair {
  distance_squared: f32,
  arm: vec3f,   // r, unless the way leads round a thin box
  parting: f32, // r.v, likewise
}

// Positions are first taken back by `rewind` units per m/s of velocity.
fn pair_with(particle: Particle, index: u32, velocity: vec3f, other_velocity: vec3f, rewind: f32) -> Pair {
  let apart = units_from_neighbour(particle, index);
  let v = velocity - other_velocity;
  let r = apart - rewind * v;
  var pair = Pair(dot(r, r), r, dot(r, v));
  if (THIN_OBSTACLES) {
    let detour = detour_between(particle.screens, particle.place, apart / UNITS_PER_CELL, velocity, other_velocity, rewind / UNITS_PER_CELL);
    pair.distance_squared += detour.squared * UNITS_PER_CELL * UNITS_PER_CELL;
    pair.arm += detour.arm * UNITS_PER_CELL;
    pair.parting += detour.parting * UNITS_PER_CELL;
  }
  return pair;
}

fn metres_per_unit() -> f32 {
  return sph.support_radius / UNITS_PER_CELL;
}

// One neighbour's terms in the sums of "density.wgsl": lopsidedness, and in w outflow.
fn continuity_terms(particle: Particle, index: u32, own: vec4f, other: vec4f) -> vec4f {
  let rewind = 0.5 * clock.step / metres_per_unit();           // Units moved per m/s since the step began
  let diffusion = 2.0 * sph.diffusivity / metres_per_unit(); // In units * m/s
  let pair = pair_with(particle, index, own.xyz, other.xyz, rewind);
  return falloff(sqrt(pair.distance_squared) / UNITS_PER_CELL) * vec4f(pair.arm, pair.parting + diffusion * (own.w - other.w));
}

// Terms in the sums of "force.wgsl".
struct Forces {
  pressure: vec3f,
  shear: vec3f,
}

fn force_terms(particle: Particle, index: u32, own: vec4f, other: vec4f) -> Forces {
  let damping = 0.5 * UNITS_PER_CELL * sph.artificial_viscosity / sph.sound_speed; // alpha h / c, in units per m/s
  let pair = pair_with(particle, index, own.xyz, other.xyz, 0.0);
  let weight = falloff(sqrt(pair.distance_squared) / UNITS_PER_CELL);
  let closing = min(pair.parting, 0.0) / (pair.distance_squared + SOFTENING * UNITS_PER_CELL * UNITS_PER_CELL);
  return Forces(pair.arm * (weight * (own.w + other.w - damping * closing)), (own.xyz - other.xyz) * weight);
}

fn acceleration_from(sums: Forces) -> vec3f {
  let pressure = sph.sound_speed * sph.sound_speed * metres_per_unit() * sums.pressure;
  return sph.gradient_scale * (pressure - 2.0 * fluid.viscosity * sums.shear);
}
