// Where a collider's motion has it at a time; see Motion in "myriad/solids.hpp".
#include "gpu/table.wgsl"
#include "collision/frame.wgsl"

var<uniform> time_step: TimeStep;
var<storage, read> trajectories: array<Trajectory>;
var<table> keyframes; // A position with its time, and then angles

// Of the pivot.
struct KinematicState {
  shift: vec3f,
  velocity: vec3f,
  orientation: vec4f,
  spin: vec3f,
}

const TURN = 6.283185307;

fn state_by_table(trajectory: Trajectory, time: f32) -> KinematicState {
  var before = 0u;
  var after = trajectory.keyframes - 1u;
  while (after > before + 1u) {
    let middle = (before + after) / 2u;
    if (load_floats(keyframes, trajectory.first_keyframe + 2u * middle).w <= time) {
      before = middle;
    } else {
      after = middle;
    }
  }
  let rows = trajectory.first_keyframe + 2u * vec2u(before, after);
  let start = load_floats(keyframes, rows.x);
  let way = load_floats(keyframes, rows.y) - start;
  let first_angles = load_floats(keyframes, rows.x + 1u).xyz;
  let turn = load_floats(keyframes, rows.y + 1u).xyz - first_angles;
  let share = (time - start.w) / max(way.w, 1e-30);
  let rate = select(0.0, 1.0 / max(way.w, 1e-30), share >= 0.0 && share < 1.0);
  let angles = first_angles + saturate(share) * turn;
  let about_z = rotation_about(vec3f(0.0, 0.0, angles.z));
  let about_yz = composed(about_z, rotation_about(vec3f(0.0, angles.y, 0.0)));
  let spin = vec3f(0.0, 0.0, turn.z) + rotated(about_z, vec3f(0.0, turn.y, 0.0)) + rotated(about_yz, vec3f(turn.x, 0.0, 0.0));
  return KinematicState(start.xyz + saturate(share) * way.xyz, rate * way.xyz, composed(about_yz, rotation_about(vec3f(angles.x, 0.0, 0.0))), rate * spin);
}

fn state_by_formula(trajectory: Trajectory, time: f32) -> KinematicState {
  let phase = TURN * (fract(trajectory.frequency * time + trajectory.phase + 0.5) - 0.5);
  let wave = sin(phase) - sin(TURN * (fract(trajectory.phase + 0.5) - 0.5));
  let wave_rate = TURN * trajectory.frequency * cos(phase);
  let turn = trajectory.spin * time + trajectory.swing * wave;
  let turn_rate = trajectory.spin + trajectory.swing * wave_rate;
  // Where the axis itself moves, the spin is J(turn) turn_rate, with the left Jacobian of rotations.
  let angle = max(length(turn), 0.03);
  let aside = cross(turn, turn_rate);
  let spin = turn_rate + (1.0 - cos(angle)) / (angle * angle) * aside + (angle - sin(angle)) / (angle * angle * angle) * cross(turn, aside);
  return KinematicState(trajectory.velocity * time + trajectory.amplitude * wave, trajectory.velocity + trajectory.amplitude * wave_rate, rotation_about(turn), spin);
}

// At the end of the time step.
fn state_on(trajectory: Trajectory) -> KinematicState {
  let time = clamp(time_step.end_time, trajectory.start, trajectory.stop) - trajectory.start;
  var state = state_by_formula(trajectory, time);
  if (trajectory.keyframes != 0u) {
    state = state_by_table(trajectory, time);
  }
  if (time_step.end_time < trajectory.start || time_step.end_time >= trajectory.stop) {
    state.velocity = vec3f();
    state.spin = vec3f();
  }
  return state;
}
