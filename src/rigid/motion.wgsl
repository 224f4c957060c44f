// The solids while a step is solved.
#include "rigid/inertia.wgsl"
#include "rigid/step.wgsl"

// What constraints read and change.
struct Motion {
  velocity: vec3f,
  inverse_mass: f32, // 0 unless it is a body that is awake
  spin: vec3f,
  inverse_xy: f32,   // Of the inverse inertia
  shift: vec3f,      // m, since the step began
  inverse_xz: f32,
  turn: vec3f,       // The integral of the spin since then
  inverse_yz: f32,
  inverse_diagonal: vec3f,
  sharers: f32,
}

// What only a body's own passes need. Momenta and torques are for each kg.
struct Integral {
  orientation: vec4f,
  momentum: vec3f,
  rest: f32,
  acceleration: vec3f,
  inertia: f32,           // With the added mass, in masses of the body; see "collision/loads.wgsl"
  torque: vec3f,
  turning_inertia: f32,
  noted_velocity: vec3f,  // As the body's last pass left them
  noted_spin: vec3f,
  warm_velocity: vec3f,   // What its constraints now add in a substep
  warm_momentum: vec3f,
}

var<uniform> time_step: TimeStep;
var<storage, read> status: RigidStatusView;
var<storage, read_write> motions: array<Motion>;
var<storage, read_write> integrals: array<Integral>;

fn substep_length() -> f32 {
  return time_step.dt / f32(status.substeps);
}

fn note_motion(shape: u32, old: Motion, integral: Integral) {
  let spin = spin_of_momentum(shape, integral.orientation, integral.momentum);
  let inverse = inverse_inertia(shape, integral.orientation) * (old.inverse_mass * integral.inertia / integral.turning_inertia);
  motions[shape] = Motion(old.velocity, old.inverse_mass, spin, inverse[0].y, old.shift, inverse[0].z, old.turn, inverse[1].z,
                          vec3f(inverse[0].x, inverse[1].y, inverse[2].z), old.sharers);
  var noted = integral;
  noted.noted_velocity = old.velocity;
  noted.noted_spin = spin;
  integrals[shape - frame.first_body] = noted;
}
