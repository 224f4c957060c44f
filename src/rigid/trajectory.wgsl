// Where a collider's motion has it at a time; see Motion in "myriad/solids.hpp".
#include "gpu/table.wgsl"
#include "collision/frame.wgsl"
#include "rigid/end_of_step.wgsl"

var<storage, read> trajectories: array<Trajectory>;
var<table> keyframes; // A position with the seconds of its moment, and then angles with the epochs

// Of the pivot.
struct KinematicState {
  shift: vec3f,
  velocity: vec3f,
  orientation: vec4f,
  spin: vec3f,
}

const TURN = 6.283185307;

fn moment_of_keyframe(row: u32) -> Moment {
  return Moment(load_ints(keyframes, row + 1u).w, load_floats(keyframes, row).w);
}

fn state_by_table(trajectory: Trajectory, time: Moment) -> KinematicState {
  var before = 0u;
  var after = trajectory.keyframes - 1u;
  while (after > before + 1u) {
    let middle = (before + after) / 2u;
    if (in_seconds(since(moment_of_keyframe(trajectory.first_keyframe + 2u * middle), time), frame.epoch) >= 0.0) {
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
  let seconds = max(in_seconds(since(moment_of_keyframe(rows.x), moment_of_keyframe(rows.y)), frame.epoch), 1e-30);
  let share = in_seconds(since(moment_of_keyframe(rows.x), time), frame.epoch) / seconds;
  let rate = select(0.0, 1.0 / seconds, share >= 0.0 && share < 1.0);
  let angles = first_angles + saturate(share) * turn;
  let about_z = rotation_about(vec3f(0.0, 0.0, angles.z));
  let about_yz = composed(about_z, rotation_about(vec3f(0.0, angles.y, 0.0)));
  let spin = vec3f(0.0, 0.0, turn.z) + rotated(about_z, vec3f(0.0, turn.y, 0.0)) + rotated(about_yz, vec3f(turn.x, 0.0, 0.0));
  return KinematicState(start.xyz + saturate(share) * way.xyz, rate * way.xyz, composed(about_yz, rotation_about(vec3f(angles.x, 0.0, 0.0))), rate * spin);
}

// Whole turns, and whole laps of a periodic axis, are left out of what the epochs add.
fn state_by_formula(trajectory: Trajectory, time: Moment) -> KinematicState {
  let laps = vec3f(turns_in_epochs(time, trajectory.epoch_laps.x), turns_in_epochs(time, trajectory.epoch_laps.y), turns_in_epochs(time, trajectory.epoch_laps.z));
  let first_shift = f32(time.epochs) * trajectory.epoch_shift + laps * vec3f(frame.period) * frame.unit;
  let first_turn = f32(time.epochs) * trajectory.epoch_turn + turns_in_epochs(time, trajectory.epoch_spins) * trajectory.whole_turn;
  let first_phase = trajectory.phase + turns_in_epochs(time, trajectory.epoch_cycles);
  let phase = TURN * (fract(trajectory.frequency * time.seconds + first_phase + 0.5) - 0.5);
  let wave = sin(phase) - sin(TURN * (fract(trajectory.phase + 0.5) - 0.5));
  let wave_rate = TURN * trajectory.frequency * cos(phase);
  let turn = trajectory.spin * time.seconds + trajectory.swing * wave + first_turn;
  let turn_rate = trajectory.spin + trajectory.swing * wave_rate;
  // Where the axis itself moves, the spin is J(turn) turn_rate, with the left Jacobian of rotations.
  let angle = max(length(turn), 0.03);
  let aside = cross(turn, turn_rate);
  let spin = turn_rate + (1.0 - cos(angle)) / (angle * angle) * aside + (angle - sin(angle)) / (angle * angle * angle) * cross(turn, aside);
  return KinematicState(trajectory.velocity * time.seconds + trajectory.amplitude * wave + first_shift, trajectory.velocity + trajectory.amplitude * wave_rate, rotation_about(turn), spin);
}

// At the end of the time step.
fn state_on(trajectory: Trajectory) -> KinematicState {
  let is_early = seconds_since(trajectory.start, frame.epoch) < 0.0;
  let is_late = seconds_since(trajectory.stop, frame.epoch) >= 0.0;
  var time = since(trajectory.start, end_of_step());
  if (is_early) {
    time = Moment();
  } else if (is_late) {
    time = since(trajectory.start, trajectory.stop);
  }
  var state = state_by_formula(trajectory, time);
  if (trajectory.keyframes != 0u) {
    state = state_by_table(trajectory, time);
  }
  if (is_early || is_late) {
    state.velocity = vec3f();
    state.spin = vec3f();
  }
  return state;
}
