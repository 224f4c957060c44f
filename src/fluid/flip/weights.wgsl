// The tent weights between a particle and the nearest nodes of one kind.
#include "fluid/flip/walls.wgsl"
#include "space/grid/tile.wgsl"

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

// A particle and a node do not act on each other through a thin solid. Returns a bit for each of the cells round the
// particle's whose nodes are so screened. Unrolled among the weights, these tests take some drivers minutes to compile.
fn screens_around(tile: Tile, local: vec3i, within: vec3f) -> u32 {
  var screens = 0u;
  for (var index = 0u; index < CELLS_AROUND; index++) {
    let side = side_at(index);
    let height = height_over(plane_at(texel_near(tile, local + side)), (within - 0.5 - vec3f(side)) * aspect());
    screens |= u32(height < 0.0) << index;
  }
  return screens;
}

// `side` is from the particle's cell to the node's.
fn is_screened(screens: u32, side: vec3i) -> bool {
  return ((screens >> index_of_side(side)) & 1u) != 0u;
}
