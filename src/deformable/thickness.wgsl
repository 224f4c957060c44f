// The distance that a node keeps from rigid surfaces. One that starts nearer grows to it, since it would keep the
// speed at which it was pushed out.
#include "deformable/nodes.wgsl"

const GROWING_TIME = 0.25; // s, from nothing

// In m.
fn full_thickness(node: u32, material: u32) -> f32 {
  return materials[material].thickness + materials[material].thickness_per_radius * load_floats(points, node).w;
}
