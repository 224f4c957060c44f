// Takes a rope through a substep, by the implicit Euler method and together with the solids at its ends. Its equations are
// block tridiagonal, so Cholesky's method solves them exactly, for any stiffness and any load. It goes round again while the
// answer shows that other segments are taut, or other nodes on the bed.
#include "rigid/rope_forces.wgsl"

struct RopeFactor {
  lower: mat3x3f,    // L of this node's block
  coupling: mat3x3f, // L^-1 S, for the segment that follows
  forward: vec3f,
  stretch: f32,
  direction: vec3f,
  is_taut: u32,
  change: vec3f,     // Of the velocity
  is_pressed: u32,
  last_forces: vec2f, // N; the tension, and the push of the bed
}

var<storage, read_write> rope_nodes: array<RopeNode>;
var<storage, read_write> rope_factors: array<RopeFactor>;

fn cholesky(matrix: mat3x3f, least: f32) -> mat3x3f {
  let first = matrix[0] * inverseSqrt(max(matrix[0].x, least));
  let second = (matrix[1].yz - first.y * first.yz) * inverseSqrt(max(matrix[1].y - first.y * first.y, least));
  return mat3x3f(max(first.x, sqrt(least)), first.y, first.z, 0.0, max(second.x, sqrt(least)), second.y, 0.0, 0.0,
                 sqrt(max(matrix[2].z - first.z * first.z - second.y * second.y, least)));
}

fn solve_lower(lower: mat3x3f, vector: vec3f) -> vec3f {
  let x = vector.x / lower[0].x;
  let y = (vector.y - lower[0].y * x) / lower[1].y;
  return vec3f(x, y, (vector.z - lower[0].z * x - lower[1].z * y) / lower[2].z);
}

fn solve_upper(lower: mat3x3f, vector: vec3f) -> vec3f {
  let z = vector.z / lower[2].z;
  let y = (vector.y - lower[1].z * z) / lower[1].y;
  return vec3f((vector.x - lower[0].y * y - lower[0].z * z) / lower[0].x, y, z);
}

struct RopeEnd {
  mover: Mover,
  arm: vec3f,
  mobility: f32, // 1/kg, about the greatest
  holder: Linear, // What the solid adds to the node's equation; nothing if the end is free
}

// Puts the end's node where its solid has it. The solid has had the rope's last force already.
fn tie_end(shape: u32, anchor: vec4u, node: u32, last_force: vec3f, rope: Rope, sweep: Sweep) -> RopeEnd {
  var end = RopeEnd();
  if (is_absent(shape)) {
    return end;
  }
  end.mover = mover_of(shape, sweep);
  var position = bitcast<vec3i>(anchor.xyz);
  if (shape != NO_SHAPE) {
    var orientation = composed(rotation_about(end.mover.turn), pose_at(shape).orientation);
    if (is_body(shape)) {
      orientation = integrals[shape - frame.first_body].orientation;
    }
    end.arm = rotated(orientation, bitcast<vec3f>(anchor.xyz));
    position = moved_by(pose_at(shape).position, end.mover.shift + end.arm);
  }
  let velocity = end.mover.velocity + cross(end.mover.spin, end.arm);
  let own_impulse = 0.5 * rope.mass * (rope_nodes[node].velocity - velocity);
  rope_nodes[node].position = within_period(position);
  rope_nodes[node].velocity = velocity;
  end.holder = Linear(own_impulse - sweep.h * last_force, diagonal_matrix(vec3f(1e10 * rope.mass)));
  if (end.mover.inverse_mass > 0.0) {
    let response = diagonal_matrix(vec3f(end.mover.inverse_mass)) - cross_matrix(end.arm) * end.mover.inverse_inertia * cross_matrix(end.arm);
    end.mobility = max(response[0].x, max(response[1].y, response[2].z));
    end.holder.slope = partial_inverse(response, frame.axes);
  }
  return end;
}

// To begin with, every segment is taut that the ends could make so.
fn guess_contacts(rope: Rope, h: f32) {
  let last = rope.first + rope.segments;
  let speed = distance(rope_nodes[rope.first].velocity, rope_nodes[last].velocity) + 2.0 * h * length(frame.gravity);
  for (var index = rope.first; index <= last; index++) {
    let node = rope_nodes[index];
    let segment = segment_between(rope, node, rope_nodes[min(index + 1u, last)]);
    rope_factors[index].is_taut = u32(index < last && (node.tension > 0.0 || segment.stretch + rope.lead * speed > 0.0));
    rope_factors[index].is_pressed = u32(node.pressing > 0.0 || bed_push(rope, node, h).x > 0.0);
  }
}

fn factor_rope(rope: Rope, holders: array<Linear, 2>, h: f32) {
  let last = rope.first + rope.segments;
  let ends = mat2x3f(rope_nodes[rope.first].velocity, rope_nodes[last].velocity);
  var carried = holders[0];
  var direction_before = vec3f();
  for (var index = rope.first; index <= last; index++) {
    let node = rope_nodes[index];
    let segment = segment_between(rope, node, rope_nodes[min(index + 1u, last)]);
    let along = f32(index - rope.first) / f32(rope.segments);
    let tangent = direction_before + segment.direction;
    let own = free_motion(rope, index, node, tangent / max(length(tangent), 1e-3), select(1.0, 0.5, index == rope.first || index == last),
                          ends * vec2f(1.0 - along, along), h);
    var pull = Linear();
    if (rope_factors[index].is_taut != 0u) {
      pull = pull_of(rope, segment, node.tension, h);
    }
    var more = Linear();
    if (rope_factors[index].is_pressed != 0u && may_touch(rope, holders, index)) {
      more = bed_contact(rope, node, h);
    }
    if (index == last) {
      more = Linear(more.impulse + holders[1].impulse, more.slope + holders[1].slope);
    }
    let lower = cholesky(own.slope + carried.slope + more.slope + pull.slope, 0.1 * rope.mass);
    let coupling = mat3x3f(solve_lower(lower, pull.slope[0]), solve_lower(lower, pull.slope[1]), solve_lower(lower, pull.slope[2]));
    let forward = solve_lower(lower, (own.impulse + carried.impulse + more.impulse + pull.impulse) * frame.axes);
    rope_factors[index].lower = lower;
    rope_factors[index].coupling = coupling;
    rope_factors[index].forward = forward;
    rope_factors[index].stretch = segment.stretch;
    rope_factors[index].direction = segment.direction;
    carried = Linear(forward * coupling - pull.impulse, pull.slope - transpose(coupling) * coupling);
    direction_before = segment.direction;
  }
}

fn may_touch(rope: Rope, holders: array<Linear, 2>, index: u32) -> bool {
  return !(index == rope.first && holders[0].slope[0].x > 0.0) && !(index == rope.first + rope.segments && holders[1].slope[0].x > 0.0);
}

// Returns whether the guess was wrong by more than a little of a node's weight.
fn substitute_back(rope: Rope, holders: array<Linear, 2>, h: f32) -> bool {
  var change_after = vec3f();
  var worst = 0.0;
  for (var left = rope.segments + 1u; left > 0u; left--) {
    let index = rope.first + left - 1u;
    let factor = rope_factors[index];
    let node = rope_nodes[index];
    let change = solve_upper(factor.lower, factor.forward + factor.coupling * change_after) * frame.axes;
    let push = bed_push(rope, node, h) * f32(may_touch(rope, holders, index));
    let forces = vec2f(rope.stiffness * (factor.stretch + rope.lead * dot(change_after - change, factor.direction)),
                       (push.x - push.y * dot(change, node.normal)) / h);
    let errors = select(forces, -forces, vec2u(factor.is_taut, factor.is_pressed) != vec2u());
    worst = max(worst, max(errors.x, errors.y));
    rope_factors[index].change = change;
    rope_factors[index].is_taut = u32(forces.x > 0.0);
    rope_factors[index].is_pressed = u32(forces.y > 0.0);
    rope_factors[index].last_forces = select(min(forces, vec2f()), forces, vec2u(factor.is_taut, factor.is_pressed) != vec2u());
    change_after = change;
  }
  return worst > rope.mass;
}

fn move_nodes(rope: Rope, h: f32) {
  for (var index = rope.first; index <= rope.first + rope.segments; index++) {
    let node = rope_nodes[index];
    let velocity = node.velocity + rope_factors[index].change;
    let forces = rope_factors[index].last_forces;
    rope_nodes[index] = RopeNode(within_period(moved_by(node.position, h * velocity)), forces.x, velocity, forces.y, node.normal,
                                 node.gap + h * dot(velocity - node.ground, node.normal), node.ground, node.friction);
  }
}

// Returns the new force on the end's solid and its torque.
fn load_end(shape: u32, end: RopeEnd, node: u32, last: mat2x3f, sweep: Sweep) -> mat2x3f {
  let force = (last[0] + end.holder.slope * rope_factors[node].change / sweep.h) * f32(!is_absent(shape));
  let load = mat2x3f(force, cross(end.arm, force));
  var mover = end.mover;
  push(&mover, sweep.h * (load[0] - last[0]), sweep.h * (load[1] - last[1]));
  keep_mover(shape, sweep, mover);
  return load;
}

fn solve_rope(index: u32, sweep: Sweep) {
  const MOST_ROUNDS = 6u;
  const STIFFEST = 5e4; // Of a segment, in masses of a node; floats would lose the mass beside more
  let joint = joint_at(index);
  var rope = rope_at(index);
  let last = rope.first + rope.segments;
  let state = joint_states[2u * index];
  let a = tie_end(joint.a, load_words(joints, JOINT_ROWS * index + 1u), rope.first, state[FORCE].xyz, rope, sweep);
  let b = tie_end(joint.b, joint.anchor_b, last, state[FORCE_ON_B].xyz, rope, sweep);

  // A rope that is stiff beside its bodies needs the damping of a joint, since their other constraints answer late.
  rope.stiffness = min(rope.stiffness, STIFFEST * rope.mass / (settings.substep * settings.substep));
  let rigidity = settings.substep * settings.substep * rope.stiffness / f32(rope.segments) * (a.mobility + b.mobility);
  rope.lead = max(sweep.h, 0.5 * settings.substep) + 20.0 * settings.substep * rigidity * rigidity / (1.0 + rigidity * rigidity);
  rope.stiffness = min(rope.stiffness, STIFFEST * rope.mass / (settings.substep * max(rope.lead, settings.substep)));

  let holders = array(a.holder, b.holder);
  guess_contacts(rope, sweep.h);
  var is_doubtful = true;
  for (var round = 0u; round < MOST_ROUNDS && is_doubtful; round++) {
    factor_rope(rope, holders, sweep.h);
    is_doubtful = substitute_back(rope, holders, sweep.h);
  }
  move_nodes(rope, sweep.h);
  let on_a = load_end(joint.a, a, rope.first, mat2x3f(state[FORCE].xyz, state[TORQUE_ON_A].xyz), sweep);
  let on_b = load_end(joint.b, b, last, mat2x3f(state[FORCE_ON_B].xyz, state[TORQUE_ON_B].xyz), sweep);
  joint_states[2u * index] = array(vec4f(), vec4f(), vec4f(), vec4f(on_a[0], 0.0), vec4f(), vec4f(on_a[1], 0.0), vec4f(on_b[1], 0.0), vec4f(on_b[0], 0.0));
}
