// A solid as a constraint works on it. In the shared batch, each of a body's constraints has an equal part of its mass
// (Tonge, Benevolenski & Voroshilov 2012), and the parts are averaged in the body's next pass.
#include "collision/loads.wgsl"
#include "rigid/motion.wgsl"

struct Mover {
  velocity: vec3f,
  spin: vec3f,
  shift: vec3f,
  turn: vec3f,
  inverse_mass: f32,
  inverse_inertia: mat3x3f,
}

// One visit to every constraint.
struct Sweep {
  h: f32,          // s, of the substep
  elapsed: f32,    // s, since the step began
  is_shared: bool,
  relaxes: bool,   // Whether it only takes back the speed with which the sweep before has pushed overlaps out
}

// A soft constraint is a spring and damper, taken implicitly (Catto 2011).
struct Softness {
  bias_rate: f32,
  mass_scale: f32,
  leak: f32,
}

const RIGID_CONSTRAINT = Softness(0.0, 1.0, 0.0);

// The spring may be no stiffer than what the sweeps carry through a pile, or the pile would sway ever more.
fn softness_of(sweep: Sweep, damping_ratio: f32) -> Softness {
  if (sweep.relaxes) {
    return RIGID_CONSTRAINT;
  }
  let frequency = 0.8 / settings.substep;
  let damping = 2.0 * damping_ratio + sweep.h * frequency;
  let leak = 1.0 / (1.0 + sweep.h * frequency * damping);
  return Softness(frequency / damping, 1.0 - leak, leak);
}

// The new impulse of a constraint that only pushes. While there is a gap, it lets that close and no more.
fn pushing_impulse(sweep: Sweep, softness: Softness, old: f32, gap: f32, speed: f32, inverse_mass: f32, fastest: f32) -> f32 {
  if (gap > 0.0) {
    // An impact is left to the sweep that moves the body, which notes its speed.
    return select(max(old - (speed + gap / sweep.h) / inverse_mass, 0.0), 0.0, sweep.relaxes && old <= 0.0);
  }
  // The limit is on the speed of parting, so that the spring bears any load.
  let parting = min(-softness.bias_rate * gap - softness.leak * old * inverse_mass / softness.mass_scale, fastest);
  return max(old - softness.mass_scale * (speed - parting) / inverse_mass, 0.0);
}

fn mover_of(shape: u32, sweep: Sweep) -> Mover {
  if (shape == NO_SHAPE) {
    return Mover();
  }
  let motion = motions[shape];
  if (motion.inverse_mass == 0.0) {
    return Mover(motion.velocity, motion.spin, sweep.elapsed * motion.velocity, sweep.elapsed * motion.spin, 0.0, mat3x3f());
  }
  let parts = select(1.0, motion.sharers, sweep.is_shared);
  let diagonal = motion.inverse_diagonal;
  let inverse = mat3x3f(diagonal.x, motion.inverse_xy, motion.inverse_xz, motion.inverse_xy, diagonal.y, motion.inverse_yz,
                        motion.inverse_xz, motion.inverse_yz, diagonal.z);
  return Mover(motion.velocity, motion.spin, motion.shift, motion.turn, parts * motion.inverse_mass, inverse * parts);
}

fn push(mover: ptr<function, Mover>, impulse: vec3f, moment: vec3f) {
  mover.velocity += mover.inverse_mass * impulse;
  mover.spin += mover.inverse_inertia * moment;
}

// The next substep begins without this impulse. It does not work in the shared batch.
fn forget(shape: u32, mover: Mover, impulse: vec3f, moment: vec3f) {
  if (mover.inverse_mass != 0.0) {
    let body = shape - frame.first_body;
    integrals[body].warm_velocity -= mover.inverse_mass * impulse;
    integrals[body].warm_momentum -= momentum_of_spin(shape, integrals[body].orientation, mover.inverse_inertia * moment);
  }
}

fn keep_mover(shape: u32, sweep: Sweep, mover: Mover) {
  if (mover.inverse_mass == 0.0) {
    return;
  }
  if (sweep.is_shared) {
    let motion = motions[shape];
    add_load(2u * shape, vec4f((mover.velocity - motion.velocity) / motion.sharers, 0.0));
    add_load(2u * shape + 1u, vec4f((mover.spin - motion.spin) / motion.sharers, 0.0));
  } else {
    motions[shape].velocity = mover.velocity;
    motions[shape].spin = mover.spin;
  }
}
