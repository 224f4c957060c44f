// A direction as two numbers from -1 to 1, which are a point of an unfolded octahedron (Cigolle et al. 2014).

fn folded(point: vec2f) -> vec2f {
  return (1.0 - abs(point.yx)) * select(vec2f(-1.0), vec2f(1.0), point >= vec2f());
}

fn flattened(direction: vec3f) -> vec2f {
  let point = direction / dot(abs(direction), vec3f(1.0));
  return select(folded(point.xy), point.xy, point.z >= 0.0);
}

fn unflattened(point: vec2f) -> vec3f {
  let height = 1.0 - abs(point.x) - abs(point.y);
  return normalize(vec3f(select(folded(point), point, height >= 0.0), height));
}
