// The rigid surfaces near a node, as planes that move evenly through one interval.
#include "deformable/nodes.wgsl"

// Where the node began, with the speed at which it may be lifted out.
fn start_row(node: u32) -> u32 {
  return node;
}

// The normal, with the gap at the start.
fn normal_row(node: u32, contact: u32) -> u32 {
  return (1u + 2u * contact) * counts.surface_end + node;
}

// The velocity, with the coefficient of friction.
fn motion_row(node: u32, contact: u32) -> u32 {
  return (2u + 2u * contact) * counts.surface_end + node;
}

// Of `levers` and `impulses`.
fn reaction_row(node: u32, contact: u32) -> u32 {
  return contact * counts.surface_end + node;
}
