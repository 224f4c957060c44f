// A vertex and a face, or two edges.
#include "deformable/nodes.wgsl"
#include "geometry/closest.wgsl"

struct Pair {
  nodes: vec4u,
  is_edges: bool, // The first side then has two nodes, and otherwise one
}

// Surfaces that are nearer than so many units have no sides. Only those that start so can be.
const TOUCHING = 16.0;

// In units, from the first.
fn offsets_in(table: Table, pair: Pair) -> array<vec3i, 3> {
  let origin = load_ints(table, pair.nodes.x).xyz;
  return array(load_ints(table, pair.nodes.y).xyz - origin, load_ints(table, pair.nodes.z).xyz - origin, load_ints(table, pair.nodes.w).xyz - origin);
}

// In m, likewise.
fn corners_in(table: Table, pair: Pair) -> mat4x3f {
  let offsets = offsets_in(table, pair);
  return frame.unit * mat4x3f(vec3f(), vec3f(offsets[0]), vec3f(offsets[1]), vec3f(offsets[2]));
}

// Weights that give the way from a point of the second side to one of the first.
fn weights_for(pair: Pair, shares: vec2f) -> vec4f {
  return select(vec4f(1.0, shares.x + shares.y - 1.0, -shares), vec4f(1.0 - shares.x, shares.x, shares.y - 1.0, -shares.y), pair.is_edges);
}

struct Closest {
  shares: vec2f,
  distance: f32,
  normal: vec3f,   // Towards the first side
  across: vec3f,   // Likewise, but square to the face or to both edges
  is_inner: bool,  // Whether those two are the same
}

fn closest_of(pair: Pair, corners: mat4x3f) -> Closest {
  var shares: vec2f;
  var sides: mat2x3f;
  var is_inner: bool;
  if (pair.is_edges) {
    sides = mat2x3f(corners[1], corners[3] - corners[2]);
    shares = shares_along_edges(sides[0], corners[2], sides[1]);
    is_inner = all(abs(shares - 0.5) < vec2f(0.5));
  } else {
    sides = mat2x3f(corners[2] - corners[1], corners[3] - corners[1]);
    let weights = nearest_weights(mat3x3f(corners[1], corners[2], corners[3]));
    shares = weights.yz;
    is_inner = all(weights > vec3f());
  }
  let way = corners * weights_for(pair, shares);
  let across = cross(sides[0] / max(length(sides[0]), 1e-20), sides[1] / max(length(sides[1]), 1e-20));
  let has_normal = length(across) > 0.02;
  let square = select(vec3f(), select(across, -across, dot(across, way) < 0.0) / max(length(across), 1e-20), has_normal);
  // Between close surfaces, the way itself is mostly rounding error.
  return Closest(shares, length(way), select(way / max(length(way), 1e-20), square, is_inner && has_normal), square, is_inner && has_normal);
}
