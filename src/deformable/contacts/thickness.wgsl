// The distance that a node keeps from rigid surfaces. One that starts nearer grows to it, since it would keep the
// speed at which it was pushed out.
#include "deformable/nodes.wgsl"
#include "deformable/traits.wgsl"

// In m. A proxy's ball reaches just to its skin.
fn full_thickness(node: u32) -> f32 {
  return select(traits_of(node).cover, 2.0 * traits_of(node).radius, node < counts.cloth_end);
}
