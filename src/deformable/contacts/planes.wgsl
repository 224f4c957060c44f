// The rigid surfaces near a node, as planes that move evenly through one interval.
#include "deformable/nodes.wgsl"

// Where the node began, with its thickness.
fn start_row(node: u32) -> u32 {
  return node;
}

// The normal, with the gap at the start.
fn normal_row(node: u32, contact: u32) -> u32 {
  return (1u + 2u * contact) * counts.surface_end + node;
}

const HOLDS_FAST = -1.0;
const GIVES_WAY = -2.0;

// The velocity, with the coefficient of friction or, in a pinch, one of the above.
fn motion_row(node: u32, contact: u32) -> u32 {
  return (2u + 2u * contact) * counts.surface_end + node;
}

// Of `levers`, which are the arm from the shape, and the shape.
fn lever_row(node: u32, contact: u32) -> u32 {
  return contact * counts.surface_end + node;
}
