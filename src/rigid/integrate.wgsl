// Notes the fluid's force on each collider and body, and takes the bodies through the time step.
// Also binds: frame, inertias
#include "gpu/dispatch.wgsl"
#include "gpu/table.wgsl"
#include "rigid/inertia.wgsl"

var<uniform> time_step: TimeStep;
var<uniform> shapes: array<CollisionShape, MAX_SHAPES>;
var<storage, read_write> poses: array<Pose>;
var<storage, read_write> body_loads: array<BodyLoads>;
var<table> fluid_loads;
var<table> contact_loads;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let shape = first_item(group) + lane;
  if (time_step.dt == 0.0 || shape >= frame.bodies_end) {
    return;
  }
  let impulse = frame.particle_mass * load_floats(fluid_loads, 2u * shape);
  let moment = frame.particle_mass * load_floats(fluid_loads, 2u * shape + 1u).xyz;
  body_loads[shape].force = impulse.xyz / time_step.dt;
  body_loads[shape].torque = moment / time_step.dt;
  if (shape < frame.first_body) {
    return;
  }

  // In masses of the body; see "collision/loads.wgsl".
  let load = shapes[shape].inverse_mass * impulse + load_floats(contact_loads, 2u * shape);
  let turning = shapes[shape].inverse_mass * moment + load_floats(contact_loads, 2u * shape + 1u).xyz;
  let inertia = max(load.w, 1.0);
  let change = (load.xyz + body_loads[shape].added_momentum + time_step.dt * frame.gravity) * frame.axes / inertia;
  body_loads[shape].added_momentum = (inertia - 1.0) * change;
  var pose = poses[shape];
  pose.lag = vec4f(body_loads[shape].added_momentum, inertia - 1.0) / inertia;
  pose.velocity += change;
  pose.position = moved_by(pose.position, time_step.dt * pose.velocity);
  pose.position -= frame.period * (vec3i(pose.position >= frame.period) - vec3i(pose.position < vec3i()));

  // Nodes couple their mass at the surface, where it weighs on a turn up to three times as much as the body's own.
  let turning_inertia = max(load.w + 2.0 * load_floats(contact_loads, 2u * shape).w, 1.0);
  // The spin half-way through the turn keeps the energy of a tumbling body.
  let momentum = momentum_of_spin(shape, pose.orientation, pose.spin) + turning / turning_inertia;
  let halfway = composed(rotation_about(0.5 * time_step.dt * spin_of_momentum(shape, pose.orientation, momentum)), pose.orientation);
  pose.orientation = normalize(composed(rotation_about(time_step.dt * spin_of_momentum(shape, halfway, momentum)), pose.orientation));
  pose.spin = spin_of_momentum(shape, pose.orientation, momentum);
  poses[shape] = pose;
}
