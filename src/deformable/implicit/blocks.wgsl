// One sweep of block descent on the energy of an implicit step (Chen et al. 2024), with a multilevel correction.
//
// A node of inertia m feels the force f at points that lead by half a substep. D is its own block of the stiffness,
// times a little more than the substep squared. It takes the acceleration (m + D)^-1 f at once. The share of the force
// that this leaves, T f with T = D (m + D)^-1, goes to coarse nodes with the same share of its mass. These do likewise,
// until a level's inertia bears its stiffness, and each node then gains T times its parents' acceleration.
//
// The whole is symmetric and no greater than the inverse of the mass. So it is stable at any stiffness, keeps momentum
// exactly, and comes to rest only where every force is zero. A flat cloth's T is zero along its normal.
//
// A node has three rows of its level's `shares`: the force that it hands on, and the mass.
#include "deformable/nodes.wgsl"
#include "deformable/symmetric.wgsl"

// A matrix and a number in series, as springs are, given the inverse of their sum. Each form would lose to rounding where the other
// is used, and a level's mass must stay positive.
fn in_series(matrix: Symmetric, number: f32, inverse: Symmetric) -> Symmetric {
  if (trace_of(matrix) < number) {
    return symmetric_part(full(matrix) * full(scaled(inverse, number, 0.0)));
  }
  return scaled(scaled(inverse, -number, 1.0), number, 0.0);
}

// s^2. A mode is stable while its stiffness times this is below its mass.
fn stable_square() -> f32 {
  return 0.25 * substep() * (substep() + 2.0 * schedule.lead);
}

// Four nodes of another level, each with seven bits of weight above its number.
fn nodes_in(row: vec4u) -> vec4u {
  return row & vec4u((1u << WEIGHT_SHIFT) - 1u);
}

fn weights_in(row: vec4u) -> vec4f {
  return vec4f(row >> vec4u(WEIGHT_SHIFT)) / f32(WHOLE_WEIGHT);
}

// A node that is held has two more rows of `shares`: its inertia over its mass, which is then a matrix.
fn mobility_row(node: u32) -> u32 {
  return 3u * counts.nodes + 2u * node;
}
