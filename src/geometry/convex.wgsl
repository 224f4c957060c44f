// Queries on a box, or on a sphere (low == high is its centre), in any unit of length.

// How far a point lies below a solid's low corner and above its high one; both negative in between.
struct Gaps {
  below: vec3f,
  above: vec3f,
}

// Towards the nearer face along each axis.
fn sides_of(gaps: Gaps) -> vec3f {
  return select(vec3f(1.0), vec3f(-1.0), gaps.below > gaps.above);
}

struct Surface {
  distance: f32, // Negative inside
  normal: vec3f, // Outwards
}

fn nearest_surface(gaps: Gaps, radius: f32) -> Surface {
  let outside = max(gaps.below, gaps.above);
  let widest = max(outside.x, max(outside.y, outside.z));
  if (widest <= 0.0) {
    return Surface(widest - radius, normalize(select(vec3f(), sides_of(gaps), outside == vec3f(widest))));
  }
  let away = max(outside, vec3f()) * sides_of(gaps);
  let distance = length(away);
  return Surface(distance - radius, away / distance);
}

// The t for which point + t * ray is inside the solid: from x to y, and none if x > y.
fn span_along(gaps: Gaps, radius: f32, ray: vec3f) -> vec2f {
  if (radius > 0.0) {
    let middle = dot(gaps.below, ray) / dot(ray, ray);
    let miss = gaps.below - middle * ray;
    let half_squared = (radius * radius - dot(miss, miss)) / dot(ray, ray);
    return select(vec2f(1.0, -1.0), middle + vec2f(-1.0, 1.0) * sqrt(abs(half_squared)), half_squared >= 0.0);
  }
  let slopes = 1.0 / select(ray, vec3f(1e-20), abs(ray) < vec3f(1e-20));
  let enter = min(gaps.below * slopes, -gaps.above * slopes);
  let leave = max(gaps.below * slopes, -gaps.above * slopes);
  return vec2f(max(enter.x, max(enter.y, enter.z)), min(leave.x, min(leave.y, leave.z)));
}

// A ray that span_along can take.
fn nonzero(ray: vec3f) -> vec3f {
  return select(ray, vec3f(1e-12, 0.0, 0.0), dot(ray, ray) < 1e-24);
}
