// The closest points of edges and triangles (Ericson 2005, section 5.1).

fn share_along_edge(start: vec3f, end: vec3f) -> f32 {
  return saturate(-dot(start, end - start) / max(dot(end - start, end - start), 1e-30));
}

// The weights of the corners for the triangle's nearest point to the origin.
fn nearest_weights(corners: mat3x3f) -> vec3f {
  let normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
  let areas = normal * mat3x3f(cross(corners[1], corners[2] - corners[1]), cross(corners[2], corners[0] - corners[2]),
                               cross(corners[0], corners[1] - corners[0]));
  if (all(areas > vec3f())) {
    return areas / (areas.x + areas.y + areas.z);
  }
  let t = vec3f(share_along_edge(corners[0], corners[1]), share_along_edge(corners[1], corners[2]),
                share_along_edge(corners[2], corners[0]));
  let on_edges = mat3x3f(vec3f(1.0 - t.x, t.x, 0.0), vec3f(0.0, 1.0 - t.y, t.y), vec3f(t.z, 0.0, 1.0 - t.z));
  let points = corners * on_edges;
  let squares = vec3f(dot(points[0], points[0]), dot(points[1], points[1]), dot(points[2], points[2]));
  return select(select(on_edges[2], on_edges[1], squares.y <= squares.z), on_edges[0], squares.x <= min(squares.y, squares.z));
}

// The shares of the way along two edges. The first runs from the origin along `one`, and the second from `start` along `other`.
fn shares_along_edges(one: vec3f, start: vec3f, other: vec3f) -> vec2f {
  let across = cross(one, other);
  let square = dot(across, across);
  let first = select(0.0, saturate(dot(cross(start, other), across) / max(square, 1e-37)), square > 1e-10 * dot(one, one) * dot(other, other));
  let second = share_along_edge(start - first * one, start + other - first * one);
  let nearest = start + second * other;
  return vec2f(share_along_edge(-nearest, one - nearest), second);
}
