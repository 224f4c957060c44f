// Notes the fluid's force on each collider and body, and takes the bodies through the time step.
#include "gpu/dispatch.wgsl"
#include "gpu/table.wgsl"
#include "solids/body_inertia.wgsl"

var<uniform> time_step: TimeStep;
var<uniform> figures: array<Figure, MAX_FIGURES>;
var<storage, read_write> poses: array<Pose>;
var<storage, read_write> ledgers: array<Ledger>;
var<table> fluid_loads;
var<table> contact_loads;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let figure = first_item(group) + lane;
  if (time_step.dt == 0.0 || figure >= frame.bodies_end) {
    return;
  }
  let impulse = frame.particle_mass * load_floats(fluid_loads, 2u * figure);
  let moment = frame.particle_mass * load_floats(fluid_loads, 2u * figure + 1u).xyz;
  ledgers[figure].force = impulse.xyz / time_step.dt;
  ledgers[figure].torque = moment / time_step.dt;
  if (figure < frame.first_body) {
    return;
  }

  // In masses of the body; see "solids/loads.wgsl".
  let load = figures[figure].inverse_mass * impulse + load_floats(contact_loads, 2u * figure);
  let turning = figures[figure].inverse_mass * moment + load_floats(contact_loads, 2u * figure + 1u).xyz;
  let inertia = max(load.w, 1.0);
  let change = (load.xyz + ledgers[figure].debt + time_step.dt * frame.gravity) * frame.axes / inertia;
  ledgers[figure].debt = (inertia - 1.0) * change;
  var pose = poses[figure];
  pose.lag = vec4f(ledgers[figure].debt, inertia - 1.0) / inertia;
  pose.velocity += change;
  pose.position = moved_by(pose.position, time_step.dt * pose.velocity);
  pose.position -= frame.period * (vec3i(pose.position >= frame.period) - vec3i(pose.position < vec3i()));

  // Nodes lend their mass at the surface, where it weighs on a turn up to three times as much as the body's own.
  let turning_inertia = max(load.w + 2.0 * load_floats(contact_loads, 2u * figure).w, 1.0);
  // The spin half-way through the turn keeps the energy of a tumbling body.
  let momentum = momentum_of_spin(figure, pose.orientation, pose.spin) + turning / turning_inertia;
  let halfway = composed(turn_about(0.5 * time_step.dt * spin_of_momentum(figure, pose.orientation, momentum)), pose.orientation);
  pose.orientation = normalize(composed(turn_about(time_step.dt * spin_of_momentum(figure, halfway, momentum)), pose.orientation));
  pose.spin = spin_of_momentum(figure, pose.orientation, momentum);
  poses[figure] = pose;
}
