// Casts a ray per pixel at the colliders and at the far sides of the domain.
#include "geometry/obstacles.wgsl"
#include "render/view.wgsl"

const BACKGROUND = vec3f(0.012, 0.015, 0.022);
const TANK = vec3f(0.075, 0.085, 0.105);
const COLLIDER = vec3f(0.85, 0.42, 0.16);

struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) ray: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Corner {
  let across = quad_corner(corner);
  return Corner(vec4f(across, 0.0, 1.0), view.forward + view.right * across.x + view.up * across.y);
}

fn gaps_from(point: vec3f, low: vec3f, high: vec3f) -> Gaps {
  return Gaps(low - point, point - high);
}

// In two dimensions the domain is a slab just deep enough to lie behind the particles.
fn tank_gaps(point: vec3f) -> Gaps {
  let depth = vec3f(0.0, f32(!THREE_DIMENSIONS) * 2.0 * view.radius, 0.0);
  return gaps_from(point, -depth, view.domain + depth);
}

struct Hit {
  along: f32,
  collider: u32, // obstacles.count for none
}

// The first collider on the part of a ray that lies between `span.x` and `span.y`.
fn cast_ray(start: vec3f, ray: vec3f, span: vec2f) -> Hit {
  var hit = Hit(span.y, obstacles.count);
  for (var index = obstacles.wall_count; index < obstacles.count; index++) {
    let solid = obstacles.solids[index];
    let inside = span_along(gaps_from(start, point_of(solid.low), point_of(solid.high)), solid.radius, ray);
    let entry = max(inside.x, span.x);
    if (entry <= inside.y && entry < hit.along) {
      hit = Hit(entry, index);
    }
  }
  return hit;
}

@fragment
fn fragment(corner: Corner) -> Fragment {
  let span = span_along(tank_gaps(view.eye), 0.0, corner.ray);
  if (span.x > span.y) {
    return Fragment(vec4f(BACKGROUND, 1.0), 0.0);
  }
  let hit = cast_ray(view.eye, corner.ray, span);
  let point = view.eye + corner.ray * hit.along;
  var normal = nearest_surface(tank_gaps(point), 0.0).normal;
  var colour = COLLIDER;
  var depth = view.near / hit.along;
  let lift = 0.5 * view.pixel * hit.along;
  if (hit.collider == obstacles.count) {
    normal = -normal;
    colour = TANK;
    depth = 0.0; // Particles that touch a far wall still show whole.
  } else if (hit.along > span.x) {
    let solid = obstacles.solids[hit.collider];
    let outside = point - 0.1 * lift * corner.ray;
    normal = nearest_surface(gaps_from(outside, point_of(solid.low), point_of(solid.high)), solid.radius).normal;
  }
  var sunlight = 1.0;
  if (THREE_DIMENSIONS) {
    let start = point + lift * normal;
    let way_out = span_along(tank_gaps(start), 0.0, TOWARDS_LIGHT);
    sunlight = f32(cast_ray(start, TOWARDS_LIGHT, vec2f(max(way_out.x, 0.0), way_out.y)).collider == obstacles.count);
  }
  return Fragment(vec4f(lit(colour, normal, sunlight), 1.0), depth);
}
