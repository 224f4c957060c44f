// Sets the solids up for the substeps, with the loads of the fluid and of cloths and soft bodies.
// Also binds: bounds, frame, integrals, load_window, loads, motions, parts, poses, settings, shapes, status, time_step
#include "collision/loads.wgsl"
#include "collision/pose_table.wgsl"
#include "rigid/bounds.wgsl"
#include "rigid/motion.wgsl"

var<table> standings; // See "rigid/colour.wgsl"
var<storage, read> body_loads: array<BodyLoads>;
var<storage, read_write> kicks: array<vec4f>;
var<storage, read> applied_loads: array<array<vec4f, 2>>; // A caller's force and torque
var<table> body_states;
var<table> fluid_loads;
var<table> contact_loads;
var<table> seepage;

// In masses of the body; see "collision/loads.wgsl".
fn outer_load(shape: u32, row: u32) -> mat2x4f {
  let of_fluid = load_floats(fluid_loads, select(0u, 2u * shape + row, frame.particle_mass > 0.0)) +
                 vec4f(time_step.dt * f32(settings.is_in_sph) * load_floats(seepage, (2u * shape + row) * settings.is_in_sph).xyz, 0.0);
  let of_nodes = load_floats(contact_loads, (2u * shape + row) * settings.meets_nodes);
  return mat2x4f(shape_at(shape).inverse_mass * (frame.particle_mass * of_fluid + time_step.dt * applied_loads[shape][row]) + of_nodes, of_nodes);
}

// The momentum is kept from step to step, unless something else has changed the spin. To find it from the spin each time
// would let rounding add up.
fn first_momentum(shape: u32, orientation: vec4f, spin: vec3f) -> vec3f {
  let momentum = load_floats(body_states, shape - frame.first_body).xyz;
  let is_current = distance(spin_of_momentum(shape, orientation, momentum), spin) <= 1e-5 * length(spin);
  return select(momentum_of_spin(shape, orientation, spin), momentum, is_current);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let shape = first_item(group) + lane;
  if (time_step.dt == 0.0 || shape >= frame.walls_end) {
    return;
  }
  let start = bounds_of(shape);
  var motion = Motion(start.velocity, 0.0, start.spin, 0.0, vec3f(), 0.0, vec3f(), 0.0, vec3f(), 0.0);
  if (!is_body(shape) || start.presence == ABSENT) {
    motions[shape] = motion;
    return;
  }
  kicks[2u * shape] = vec4f();
  kicks[2u * shape + 1u] = vec4f();
  let load = outer_load(shape, 0u);
  let inertia = max(load[0].w, 1.0);
  let moment = outer_load(shape, 1u)[0];
  // Nodes couple their mass at the surface, where it weighs on a turn up to three times as much as the body's own.
  let turning_inertia = max(moment.w + 3.0 * load[1].w, 1.0);
  let orientation = pose_at(shape).orientation;
  let acceleration = ((load[0].xyz + momentum_shares().x * body_loads[shape].added_momentum) / time_step.dt + frame.gravity) * frame.axes / inertia;
  var integral = Integral(orientation, first_momentum(shape, orientation, start.spin), start.rest, acceleration, inertia,
                          moment.xyz / (time_step.dt * turning_inertia), turning_inertia, vec3f(), vec3f(),
                          take_load(2u * shape).xyz * substep_length() / inertia, take_load(2u * shape + 1u).xyz * substep_length() / turning_inertia);
  let standing = load_words(standings, shape);
  if (standing.x != 0u) {
    motion = Motion();
    integral.momentum = vec3f();
    integral.rest = ASLEEP;
  } else {
    motion.inverse_mass = shape_at(shape).inverse_mass / inertia;
    motion.sharers = f32(standing.y);
    motion.shift = select(vec3f(), pose_at(shape).lag.xyz, start.presence == AWAY);
    integral.rest = select(integral.rest, 0.0, integral.rest == ASLEEP);
  }
  integral.rest = select(integral.rest, 0.0, any(load[1] != vec4f()));
  note_motion(shape, motion, integral);
}
