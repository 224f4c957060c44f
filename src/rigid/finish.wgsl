// Ends a step: gives the bodies their new poses, and settles the forces with which the next step begins.
// Also binds: bounds, frame, integrals, joints, motions, parts, poses, settings, shapes, status, time_step
#include "collision/store_pose.wgsl"
#include "rigid/bounds.wgsl"
#include "rigid/joint_table.wgsl"
#include "rigid/manifold.wgsl"
#include "rigid/motion.wgsl"

var<storage, read_write> body_loads: array<BodyLoads>;
var<storage, read_write> forces: array<array<vec4f, FORCE_ROWS>>;
var<storage, read_write> joint_states: array<array<vec4f, JOINT_STATE_ROWS>>;
var<table> kept;
var<table, write> body_states;  // The angular momentum, and the time at rest
var<table, write> body_growths;

fn finish_body(shape: u32) {
  let body = shape - frame.first_body;
  let motion = motions[shape];
  let integral = integrals[body];
  let start = bounds_of(shape);
  if (start.presence == ABSENT) {
    return;
  }
  let added_momentum = momentum_shares().y * body_loads[shape].added_momentum + (integral.inertia - 1.0) * (motion.velocity - start.velocity);
  body_loads[shape].added_momentum = added_momentum;
  let position = within_period(moved_by(start.position, motion.shift * frame.axes));
  var pose = Pose(position, integral.orientation, motion.velocity * frame.axes, motion.spin, vec4f(momentum_shares().x * added_momentum, integral.inertia - 1.0) / integral.inertia, PRESENT);
  let is_away = abs(position) == vec3i(i32(FARTHEST_POINT));
  if (any(is_away)) {
    pose.lag = vec4f(select(vec3f(), motion.shift - metres_between(start.position, position), is_away), 0.0);
    pose.presence = AWAY;
  }
  set_pose(shape, pose);

  let radius = shape_at(shape).radius;
  let speed = max(length(motion.velocity), length(motion.shift) / time_step.dt) + length(motion.spin) * radius;
  let rest = select(0.0, min(integral.rest + time_step.dt, ASLEEP), speed < settings.sleep_speed);
  store_floats(body_states, body, vec4f(integral.momentum, rest));
  store_floats(body_growths, body, vec4f(speed * max(settings.steps_in_a_fluid_step * time_step.dt, settings.particle_step), 0.0, 0.0, 0.0));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  if (time_step.dt == 0.0) {
    return;
  }
  let first = first_item(group) + lane;
  if (frame.first_body + first < frame.bodies_end) {
    finish_body(frame.first_body + first);
  }
  // A very short step needs great forces to take back a little speed, and the next one must not begin with those. On a
  // grid, the water's kick before it stands for half of a whole step.
  if (2.0 * substep_length() >= settings.substep) {
    return;
  }
  let is_kicked = frame.particle_mass > 0.0 && settings.is_in_sph == 0u;
  let trust = 2.0 * substep_length() / select(settings.substep, settings.steps_in_a_fluid_step * frame.longest_step, is_kicked);
  for (var item = first; item < status.kept * FORCE_ROWS; item += items_in_dispatch(group)) {
    let old = load_floats(kept, MANIFOLD_ROWS * (item / FORCE_ROWS) + FORCE_ROW + item % FORCE_ROWS);
    forces[item / FORCE_ROWS][item % FORCE_ROWS] = mix(old, forces[item / FORCE_ROWS][item % FORCE_ROWS], trust);
  }
  for (var item = first; item < (settings.joints + settings.ropes) * JOINT_STATE_ROWS; item += items_in_dispatch(group)) {
    let joint = 2u * (item / JOINT_STATE_ROWS);
    let row = item % JOINT_STATE_ROWS;
    joint_states[joint][row] = mix(joint_states[joint + 1u][row], joint_states[joint][row], vec4f(vec3f(trust), select(trust, 1.0, row == FORCE)));
  }
}
