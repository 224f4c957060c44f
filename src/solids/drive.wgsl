// Where a collider's motion has it at a time; see Motion in "myriad/solids.hpp".
#include "gpu/table.wgsl"
#include "solids/frame.wgsl"

var<uniform> time_step: TimeStep;
var<storage, read> drives: array<Drive>;
var<table> keyframes; // A position with its time, and then angles

// Of the pivot.
struct Driven {
  shift: vec3f,
  velocity: vec3f,
  orientation: vec4f,
  spin: vec3f,
}

const TURN = 6.283185307;

fn driven_by_table(drive: Drive, time: f32) -> Driven {
  var before = 0u;
  var after = drive.keyframes - 1u;
  while (after > before + 1u) {
    let middle = (before + after) / 2u;
    if (load_floats(keyframes, drive.first_keyframe + 2u * middle).w <= time) {
      before = middle;
    } else {
      after = middle;
    }
  }
  let rows = drive.first_keyframe + 2u * vec2u(before, after);
  let start = load_floats(keyframes, rows.x);
  let way = load_floats(keyframes, rows.y) - start;
  let first_angles = load_floats(keyframes, rows.x + 1u).xyz;
  let turn = load_floats(keyframes, rows.y + 1u).xyz - first_angles;
  let share = (time - start.w) / max(way.w, 1e-30);
  let rate = select(0.0, 1.0 / max(way.w, 1e-30), share >= 0.0 && share < 1.0);
  let angles = first_angles + saturate(share) * turn;
  let about_z = turn_about(vec3f(0.0, 0.0, angles.z));
  let about_yz = composed(about_z, turn_about(vec3f(0.0, angles.y, 0.0)));
  let spin = vec3f(0.0, 0.0, turn.z) + turned(about_z, vec3f(0.0, turn.y, 0.0)) + turned(about_yz, vec3f(turn.x, 0.0, 0.0));
  return Driven(start.xyz + saturate(share) * way.xyz, rate * way.xyz, composed(about_yz, turn_about(vec3f(angles.x, 0.0, 0.0))), rate * spin);
}

fn driven_by_formula(drive: Drive, time: f32) -> Driven {
  let phase = TURN * (fract(drive.frequency * time + drive.phase + 0.5) - 0.5);
  let wave = sin(phase) - sin(TURN * (fract(drive.phase + 0.5) - 0.5));
  let wave_rate = TURN * drive.frequency * cos(phase);
  let turn = drive.spin * time + drive.swing * wave;
  let turn_rate = drive.spin + drive.swing * wave_rate;
  // Where the axis itself moves, the spin is J(turn) turn_rate, with the left Jacobian of rotations.
  let angle = max(length(turn), 0.03);
  let aside = cross(turn, turn_rate);
  let spin = turn_rate + (1.0 - cos(angle)) / (angle * angle) * aside + (angle - sin(angle)) / (angle * angle * angle) * cross(turn, aside);
  return Driven(drive.velocity * time + drive.amplitude * wave, drive.velocity + drive.amplitude * wave_rate, turn_about(turn), spin);
}

// At the end of the time step.
fn driven_by(drive: Drive) -> Driven {
  let time = clamp(time_step.end_time, drive.start, drive.stop) - drive.start;
  var driven = driven_by_formula(drive, time);
  if (drive.keyframes != 0u) {
    driven = driven_by_table(drive, time);
  }
  if (time_step.end_time < drive.start || time_step.end_time >= drive.stop) {
    driven.velocity = vec3f();
    driven.spin = vec3f();
  }
  return driven;
}
