// The tent weights between a particle and the nearest nodes of one kind.
#include "fluid/flip/walls.wgsl"

struct Weights {
  first: vec3i, // The cell of the first node
  low: vec3f,
  high: vec3f,
}

// For the faces across `axis`, or for the centres if that is 3.
fn weights_for(cell: vec3i, within: vec3f, axis: u32) -> Weights {
  let from_node = (within - 0.5 * vec3f(1 - unit(axis))) * vec3f(AXES);
  let back = floor(from_node);
  return Weights(cell + vec3i(back), 1.0 - (from_node - back), from_node - back);
}

fn weight_of(weights: Weights, corner: vec3i) -> f32 {
  let along = select(weights.low, weights.high, corner != vec3i());
  return along.x * along.y * along.z;
}

// A particle and a node do not act on each other through a thin solid. `cells` is from the particle's to the node's.
fn is_screened(plane: Plane, cells: vec3i, within: vec3f) -> bool {
  return height_over(plane, (within - 0.5 - vec3f(cells)) * aspect()) < 0.0;
}
