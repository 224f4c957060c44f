// The substeps of a step, as in the "soft step" of Box2D v3 (Catto 2024). Each speeds the bodies up, sweeps over the
// constraints batch by batch, moves the bodies, and sweeps again. A substep begins with the impulses of the one before. Each
// body keeps the sum of those, so they need no sweep of their own.
//
// A dispatch takes one pass, or else one workgroup takes them all.
// Also binds: fluid_loads, forces, frame, integrals, joint_states, joints, kept, load_window, loads, motions, parts,
//   poses, rope_factors, rope_nodes, settings, shapes, status, surface_faces, surface_points, time_step
#include "rigid/contact_constraint.wgsl"
#if JOINTS
#include "rigid/joint_constraint.wgsl"
#end
#if ROPES
#include "rigid/rope_constraint.wgsl"
#end

@dynamic var<uniform> passes: vec4u; // From x up to y, in the substeps from z up to w

// Takes in what the constraints have done since the body's last pass.
fn advance_body(shape: u32, moves: bool, speeds_up: bool) {
  var motion = motions[shape];
  if (motion.inverse_mass == 0.0) {
    return;
  }
  if (motion.sharers > 0.0) {
    motion.velocity += take_load(2u * shape).xyz;
    motion.spin += take_load(2u * shape + 1u).xyz;
  }
  var integral = integrals[shape - frame.first_body];
  let gained = momentum_of_spin(shape, integral.orientation, motion.spin - integral.noted_spin);
  integral.warm_velocity += motion.velocity - integral.noted_velocity;
  integral.warm_momentum += gained;
  integral.momentum += gained;
  let h = substep_length();
  if (speeds_up) {
    motion.velocity = (motion.velocity + (h * integral.acceleration + integral.warm_velocity)) * frame.axes;
    integral.momentum += h * integral.torque + integral.warm_momentum;
  }
  if (moves) {
    // The spin half-way through the turn keeps the energy of a tumbling body.
    var spin = motion.spin;
    for (var round = 0u; round < 2u; round++) {
      spin = spin_of_momentum(shape, composed(rotation_about(0.5 * h * spin), integral.orientation), integral.momentum);
    }
    integral.orientation = normalize(composed(rotation_about(h * spin), integral.orientation));
    motion.shift += h * motion.velocity;
    motion.turn += h * motion.spin;
  }
  note_motion(shape, motion, integral);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  const HALF = SHARED + 2u; // The bodies' pass, and one for each batch
  let first = first_item(group) + lane;
  let stride = items_in_dispatch(group);
  let h = substep_length();
  // One more than there are takes in the last sweep.
  for (var substep = passes.z; substep < min(passes.w, status.substeps + 1u) && time_step.dt != 0.0; substep++) {
    let is_over = substep == status.substeps;
    for (var stage = passes.x; stage < select(passes.y, min(passes.y, 1u), is_over); stage++) {
      let batch = stage % HALF - 1u;
      if (stage % HALF == 0u) {
        for (var shape = frame.first_body + first; shape < frame.bodies_end; shape += stride) {
          advance_body(shape, stage != 0u, stage == 0u && !is_over);
        }
      } else if (status.starts[batch] == status.starts[batch + 1u] && status.joint_starts[batch] == status.joint_starts[batch + 1u] &&
                 !(ROPES && stage == SHARED + 1u)) {
        continue;
      } else {
        let sweep = Sweep(h, h * f32(substep + stage / HALF), batch == SHARED, stage > HALF);
#if JOINTS
        for (var joint = status.joint_starts[batch] + first; joint < status.joint_starts[batch + 1u]; joint += stride) {
          solve_joint(joint, sweep);
        }
#end
#if ROPES
        for (var rope = first; rope < select(0u, settings.ropes, stage == SHARED + 1u); rope += stride) {
          solve_rope(settings.joints + rope, sweep);
        }
#end
        for (var manifold = status.starts[batch] + first; manifold < status.starts[batch + 1u]; manifold += stride) {
          solve_manifold(manifold, sweep);
        }
      }
      storageBarrier(); // Each pass reads what the last has written.
    }
  }
}
