// The joints, in the order of their batches; see "rigid/joints.cpp".
#include "gpu/table.wgsl"

var<table> joints;

struct Joint {
  a: u32,
  b: u32,             // NO_SHAPE for the world, as a may be for a rope
  batch: u32,
  anchor_a: vec3f,    // m, in a's own axes
  anchor_b: vec4u,    // The same for b, or a point of the world
  turn: vec4f,        // From its own axes, of which x is the free one, to b's
  locked: mat2x3f,    // 1 for each axis along which, and about which, it cannot move
  free: vec2f,        // (1, 0) for a slider, and (0, 1) for a hinge
  limits: vec2f,
  stiffness: f32,
  damping: f32,
  speed: f32,
  max_force: f32,     // 0 without a motor
}

fn joint_at(index: u32) -> Joint {
  let row = JOINT_ROWS * index;
  let ends = load_words(joints, row);
  let along = load_floats(joints, row + 4u);
  let about = load_floats(joints, row + 5u);
  let spring = load_floats(joints, row + 6u);
  let motor = load_floats(joints, row + 7u);
  return Joint(ends.x, ends.y, ends.z, load_floats(joints, row + 1u).xyz, load_words(joints, row + 2u), load_floats(joints, row + 3u),
               mat2x3f(along.xyz, about.xyz), vec2f(along.w, about.w), spring.xy, spring.z, spring.w, motor.x, motor.y);
}

// A joint's rows in `joint_states`. They are forces and torques, and a second set holds those with which the step began.
const LOCK_FORCE = 0u;  // In its own axes
const LOCK_TORQUE = 1u;
const AXIAL = 2u;       // Of the spring, the motor and the two limits
const FORCE = 3u;       // On a, with the coordinate
const TORQUE = 4u;      // On a and about the joint, with the power
const TORQUE_ON_A = 5u; // About its centre of mass
const TORQUE_ON_B = 6u;
const FORCE_ON_B = 7u;
