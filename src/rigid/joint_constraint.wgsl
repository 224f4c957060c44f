// Solves a joint. Its locked axes are one block of up to six equations. Its spring, motor and limits act along the motion that
// those leave free, and so feel the inertia that the bodies have there.
#include "collision/shapes.wgsl"
#include "rigid/joint_table.wgsl"
#include "rigid/mover.wgsl"

var<storage, read_write> joint_states: array<array<vec4f, JOINT_STATE_ROWS>>;

// A linear and an angular part, in the joint's axes.
alias Screw = mat2x3f;

fn screw_product(one: Screw, other: Screw) -> f32 {
  return dot(one[0], other[0]) + dot(one[1], other[1]);
}

fn cross_matrix(vector: vec3f) -> mat3x3f {
  return mat3x3f(0.0, vector.z, -vector.y, -vector.z, 0.0, vector.x, vector.y, -vector.x, 0.0);
}

fn diagonal_matrix(vector: vec3f) -> mat3x3f {
  return mat3x3f(vector.x, 0.0, 0.0, 0.0, vector.y, 0.0, 0.0, 0.0, vector.z);
}

// Of the rows and columns that are `used`, with zeros in the others.
fn partial_inverse(matrix: mat3x3f, used: vec3f) -> mat3x3f {
  let mask = diagonal_matrix(used);
  let scale = max(dot(vec3f(matrix[0].x, matrix[1].y, matrix[2].z), used), 1e-30);
  let whole = mask * matrix * mask * (1.0 / scale) + diagonal_matrix(1.0 - used);
  let cofactors = mat3x3f(cross(whole[1], whole[2]), cross(whole[2], whole[0]), cross(whole[0], whole[1]));
  return mask * cofactors * mask * (1.0 / (scale * dot(whole[0], cofactors[0])));
}

// The matrix K from impulses to velocities, and the factors of its locked part.
struct Block {
  linear: mat3x3f,
  coupling: mat3x3f, // From an angular impulse to a velocity
  angular: mat3x3f,
  linear_inverse: mat3x3f,
  schur_inverse: mat3x3f,
}

fn block_of(a: Mover, b: Mover, arms: mat2x3f, axes: mat3x3f, locked: Screw) -> Block {
  let turn_a = transpose(axes) * a.inverse_inertia * axes;
  let turn_b = transpose(axes) * b.inverse_inertia * axes;
  let arm_a = cross_matrix(arms[0] * axes);
  let arm_b = cross_matrix(arms[1] * axes);
  let linear = diagonal_matrix(vec3f(a.inverse_mass + b.inverse_mass)) - arm_a * turn_a * arm_a - arm_b * turn_b * arm_b;
  let coupling = (arm_a * turn_a + arm_b * turn_b) * -1.0;
  let inverse = partial_inverse(linear, locked[0]);
  return Block(linear, coupling, turn_a + turn_b, inverse, partial_inverse(turn_a + turn_b - transpose(coupling) * inverse * coupling, locked[1]));
}

fn response_to(block: Block, impulse: Screw) -> Screw {
  return Screw(block.linear * impulse[0] + block.coupling * impulse[1], impulse[0] * block.coupling + block.angular * impulse[1]);
}

// The impulse on the locked axes that gives them this velocity.
fn locking_impulse(block: Block, velocity: Screw) -> Screw {
  let angular = block.schur_inverse * (velocity[1] - (block.linear_inverse * velocity[0]) * block.coupling);
  return Screw(block.linear_inverse * (velocity[0] - block.coupling * angular), angular);
}

// The new impulses of the spring, the motor and the limits.
fn axial_impulses(joint: Joint, old: vec4f, coordinate: f32, first_rate: f32, mobility: f32, sweep: Sweep, softness: Softness) -> vec4f {
  var axial = old;
  // An implicit spring loses energy, so it is only as implicit as it must be to stay stable.
  let viscous = joint.damping + sweep.h * joint.stiffness * saturate(sweep.h * sweep.h * joint.stiffness * mobility);
  if (viscous > 0.0 && !sweep.relaxes) {
    axial.x -= (sweep.h * (viscous * first_rate + joint.stiffness * coordinate) + old.x) / (sweep.h * viscous * mobility + 1.0);
  }
  var rate = first_rate + mobility * (axial.x - old.x);
  axial.y = clamp(old.y + (joint.speed - rate) / mobility, -sweep.h * joint.max_force, sweep.h * joint.max_force);
  rate += mobility * (axial.y - old.y);
  let fastest = dot(joint.free, vec2f(settings.push_speed, 10.0));
  axial.z = pushing_impulse(sweep, softness, old.z, coordinate - joint.limits.x, rate, mobility, fastest);
  rate += mobility * (axial.z - old.z);
  axial.w = pushing_impulse(sweep, softness, old.w, joint.limits.y - coordinate, -rate, mobility, fastest);
  return axial;
}

struct Linkage {
  axes: mat3x3f,
  arms: mat2x3f, // From each body to a's anchor
  error: Screw,
  coordinate: f32,
}

fn linkage_of(joint: Joint, a: Mover, b: Mover, last_coordinate: f32) -> Linkage {
  const TURN = 6.283185307;
  let of_a = integrals[joint.a - frame.first_body].orientation;
  var of_b = vec4f(0.0, 0.0, 0.0, 1.0);
  var apart = arm_from(joint.a, bitcast<vec3i>(joint.anchor_b.xyz));
  var anchor_b = vec3f();
  if (joint.b != NO_SHAPE) {
    of_b = integrals[joint.b - frame.first_body].orientation;
    apart = arm_from(joint.a, pose_at(joint.b).position);
    anchor_b = rotated(of_b, bitcast<vec3f>(joint.anchor_b.xyz));
  }
  let arm = rotated(of_a, joint.anchor_a);
  let arm_b = (arm - apart) + (a.shift - b.shift);
  let own = composed(of_b, joint.turn);
  let axes = axes_of_turn(own);
  let offset = (arm_b - anchor_b) * axes;
  var turn = composed(vec4f(-own.xyz, own.w), composed(of_a, joint.turn));
  turn = select(turn, -turn, turn.w < 0.0);
  var error = 2.0 * turn.xyz;
  var coordinate = offset.x * joint.free.x;
  if (joint.free.y > 0.0) {
    error = cross(vec3f(1.0, 0.0, 0.0), rotated(turn, vec3f(1.0, 0.0, 0.0)));
    let twist = 2.0 * atan2(turn.x, max(turn.w, 1e-20));
    coordinate = twist + TURN * round((last_coordinate - twist) / TURN);
  }
  return Linkage(axes, mat2x3f(arm, arm_b), Screw(offset, error), coordinate);
}

fn solve_joint(index: u32, sweep: Sweep) {
  const DAMPING_RATIO = 15.0;
  let joint = joint_at(index);
  var a = mover_of(joint.a, sweep);
  var b = mover_of(joint.b, sweep);
  if (a.inverse_mass == 0.0 || is_absent(joint.b)) {
    return;
  }
  let state = joint_states[2u * index];
  let linkage = linkage_of(joint, a, b, state[FORCE].w);
  let axes = linkage.axes;
  let arms = linkage.arms;
  let free = Screw(vec3f(joint.free.x, 0.0, 0.0), vec3f(joint.free.y, 0.0, 0.0));
  const SIGNS = vec4f(1.0, 1.0, 1.0, -1.0);
  var lock = Screw(state[LOCK_FORCE].xyz, state[LOCK_TORQUE].xyz) * sweep.h;
  var axial = state[AXIAL] * sweep.h;

  // The bodies have had the last impulse with the arms and axes of its time, which have turned since.
  var applied = mat3x3f(state[FORCE].xyz, state[TORQUE_ON_A].xyz, state[TORQUE_ON_B].xyz) * sweep.h;
  var impulse = Screw();
  var rate = 0.0;
  for (var round = 0u; round < 2u; round++) {
    impulse = axes * (lock + free * dot(axial, SIGNS));
    let wanted = mat3x3f(impulse[0], cross(arms[0], impulse[0]) + impulse[1], -cross(arms[1], impulse[0]) - impulse[1]);
    push(&a, wanted[0] - applied[0], wanted[1] - applied[1]);
    push(&b, applied[0] - wanted[0], wanted[2] - applied[2]);
    applied = wanted;
    var velocity = transpose(axes) * Screw(a.velocity + cross(a.spin, arms[0]) - b.velocity - cross(b.spin, arms[1]), a.spin - b.spin);
    rate = screw_product(velocity, free);
    if (round == 0u) {
      let block = block_of(a, b, arms, axes, joint.locked);
      let softness = softness_of(sweep, DAMPING_RATIO);
      let change = locking_impulse(block, velocity + linkage.error * softness.bias_rate) * -softness.mass_scale - lock * softness.leak;
      lock += change;
      if (any(joint.free != vec2f())) {
        velocity += response_to(block, change);
        let bearing = locking_impulse(block, response_to(block, free));
        let old = axial;
        axial = axial_impulses(joint, old, linkage.coordinate, screw_product(velocity, free), screw_product(free, response_to(block, free - bearing)), sweep, softness);
        lock -= bearing * dot(axial - old, SIGNS);
      }
    }
  }
  let per_second = 1.0 / sweep.h;
  joint_states[2u * index] = array(vec4f(lock[0] * per_second, 0.0), vec4f(lock[1] * per_second, 0.0), axial * per_second,
                                   vec4f(applied[0] * per_second, linkage.coordinate), vec4f(impulse[1], (axial.x + axial.y) * rate) * per_second,
                                   vec4f(applied[1] * per_second, 0.0), vec4f(applied[2] * per_second, 0.0), vec4f(-applied[0] * per_second, 0.0));
  keep_mover(joint.a, sweep, a);
  keep_mover(joint.b, sweep, b);
}
