// Convex shapes, each a core that is rounded by a radius. Lengths are in m, from the position of a pair's body a.
#include "collision/shapes.wgsl"
#include "rigid/inertia.wgsl"

// A hull's vertices, and then a plane and a list of corners for each face. For a mesh, a row for each face with the sines of
// the angles by which it bends away at its edges, or 2 at a free edge. For a cylinder or a capsule, an axis across it with its
// radius, its own axis with half its length, and its middle.
var<table> features;

struct Convex {
  form: u32,
  centre: vec3f,
  axes: mat3x3f,   // For a triangle, its corners from the centre
  size: vec3f,     // Half of it; for a triangle, its bends
  radius: f32,
  features: vec3u,
  buried: u32,
}

// Only what lies within `range` of `origin` is kept of a box, since a huge one would cost precision.
fn convex_of(shape: u32, origin: vec3i, range: f32) -> Convex {
  let form = shape_at(shape);
  let part = part_at(shape);
  let axes = axes_of_turn(pose_at(shape).orientation);
  let local = local_point(shape, origin);
  var convex = Convex(part.form, axes * vec3f(-local) * frame.unit, axes, form.half_size, 0.0, part.features, part.buried);
  if (part.form == SPHERE_FORM) {
    convex.size = vec3f();
    convex.radius = form.half_size.x;
  }
  if (part.form == CYLINDER_FORM || part.form == CAPSULE_FORM) {
    let across = load_floats(features, part.features.x);
    let along = load_floats(features, part.features.x + 1u);
    convex.centre += axes * load_floats(features, part.features.x + 2u).xyz;
    convex.axes = axes * mat3x3f(across.xyz, cross(along.xyz, across.xyz), along.xyz);
    convex.radius = select(0.0, across.w, part.form == CAPSULE_FORM);
    convex.size = vec3f(vec2f(across.w - convex.radius), along.w);
  }
  if (part.form == BOX_FORM && any(form.half_size > vec3f(range))) {
    let half = vec3i(min(round(form.half_size / frame.unit), vec3f(f32(FARTHEST_POINT))));
    var low = vec3f(-half - local) * frame.unit;
    var high = vec3f(half - local) * frame.unit;
    let depths = select(vec3f(3e38), min(-low, high), frame.axes > vec3f());
    let window = range + max(min(depths.x, min(depths.y, depths.z)), 0.0);
    low = max(low, min(high, vec3f()) - window);
    high = min(high, max(low, vec3f()) + window);
    convex.centre = axes * (0.5 * (low + high));
    convex.size = 0.5 * (high - low);
  }
  return convex;
}

fn triangle_of(shape: u32, face: u32, origin: vec3i, skin: f32) -> Convex {
  let corners = axes_of_turn(pose_at(shape).orientation) * corners_from(face, local_point(shape, origin));
  let centre = corners * vec3f(1.0 / 3.0);
  let bends = load_floats(features, part_at(shape).features.x + load_words(surface_faces, face).w).xyz;
  return Convex(TRIANGLES_FORM, centre, corners - mat3x3f(centre, centre, centre), bends, skin, vec3u(), 0u);
}

fn direction_of(vector: vec3f) -> vec3f {
  let scaled = vector / max(max(abs(vector.x), abs(vector.y)), max(abs(vector.z), 1e-30));
  return scaled / max(length(scaled), 0.5);
}

fn triangle_normal(triangle: Convex) -> vec3f {
  return direction_of(cross(triangle.axes[1] - triangle.axes[0], triangle.axes[2] - triangle.axes[0]));
}

// The point of the core that lies farthest along a direction.
fn support(convex: Convex, direction: vec3f) -> vec3f {
  let local = direction * convex.axes;
  var point = select(-convex.size, convex.size, local >= vec3f());
  if (convex.form == TRIANGLES_FORM) {
    point = select(select(vec3f(0.0, 0.0, 1.0), vec3f(0.0, 1.0, 0.0), local.y >= local.z), vec3f(1.0, 0.0, 0.0), local.x >= max(local.y, local.z));
  }
  if (convex.form == CYLINDER_FORM) {
    point = vec3f(convex.size.x * direction_of(vec3f(local.xy, 0.0)).xy, point.z);
  }
  if (convex.form == HULL_FORM) {
    point = load_floats(features, convex.features.x).xyz;
    for (var vertex = 1u; vertex < convex.features.y; vertex++) {
      let other = load_floats(features, convex.features.x + vertex).xyz;
      point = select(point, other, dot(other - point, local) > 0.0);
    }
  }
  return convex.centre + convex.axes * point;
}

fn hull_face_row(hull: Convex, face: u32) -> u32 {
  return hull.features.x + hull.features.y + 2u * face;
}

// The corner, edge or polygon of a core that faces a direction best.
struct Face {
  count: u32,
  normal: vec3f,  // Of a polygon
  centre: vec3f,  // A point of it, away from its rim
  sides: mat2x3f, // From there: half the sides of a rectangle, two radii, or half of an edge
  corners: vec4u, // Of a hull, a byte for each
}

const CAP_CORNERS = 8u; // Stand for the rim of a cylinder, and the first is its deepest point

fn corner_of(convex: Convex, face: Face, index: u32) -> vec3f {
  if (convex.form == HULL_FORM) {
    let vertex = (face.corners[index / 4u] >> (8u * (index % 4u))) & 255u;
    return convex.centre + convex.axes * load_floats(features, convex.features.x + vertex).xyz;
  }
  if (face.count == CAP_CORNERS) {
    let angle = 6.283185307 * f32(index) / f32(CAP_CORNERS);
    return face.centre + face.sides * vec2f(cos(angle), sin(angle));
  }
  if (face.count == 3u) {
    return convex.centre + convex.axes * vec3f(vec3u(index) == vec3u(0u, 1u, 2u));
  }
  return face.centre + face.sides * select(vec2f(-1.0), vec2f(1.0), vec2(index == 0u || index == 3u, index < 2u));
}

fn facing_side_of_hull(hull: Convex, direction: vec3f) -> Face {
  let local = direction * hull.axes;
  let top = (support(hull, direction) - hull.centre) * hull.axes;
  var best = vec2f(-3.0, 0.0);
  for (var face = 0u; face < hull.features.z; face++) {
    // One that does not hold the farthest vertex would miss the deepest point.
    let plane = load_floats(features, hull_face_row(hull, face));
    let facing = dot(plane.xyz, local) - 2.0 * f32(plane.w - dot(plane.xyz, top) > 1e-3 * length(hull.size));
    best = select(best, vec2f(facing, f32(face)), facing > best.x);
  }
  let row = hull_face_row(hull, u32(best.y));
  let corners = load_words(features, row + 1u);
  var face = Face(corners.w >> 24u, hull.axes * load_floats(features, row).xyz, vec3f(), mat2x3f(), corners);
  face.centre = (corner_of(hull, face, 0u) + corner_of(hull, face, face.count / 3u) + corner_of(hull, face, 2u * face.count / 3u)) / 3.0;
  return face;
}

fn facing_side(convex: Convex, direction: vec3f) -> Face {
  let local = direction * convex.axes;
  if (convex.form == HULL_FORM) {
    return facing_side_of_hull(convex, direction);
  }
  if (convex.form == BOX_FORM) {
    let facing = abs(local);
    let axis = select(select(vec3f(0.0, 0.0, 1.0), vec3f(0.0, 1.0, 0.0), facing.y > facing.z), vec3f(1.0, 0.0, 0.0), facing.x > max(facing.y, facing.z));
    let outward = axis * sign(local);
    return Face(4u, convex.axes * outward, convex.centre + convex.axes * (outward * convex.size),
                convex.axes * mat2x3f(axis.zxy * convex.size, axis.yzx * convex.size), vec4u());
  }
  if (convex.form == TRIANGLES_FORM) {
    let normal = triangle_normal(convex);
    if (abs(dot(normal, direction)) > 0.3) {
      return Face(3u, normal * sign(dot(normal, direction)), convex.centre, mat2x3f(), vec4u());
    }
    let lowest = select(select(vec3f(0.0, 0.0, 1.0), vec3f(0.0, 1.0, 0.0), local.y <= local.z), vec3f(1.0, 0.0, 0.0), local.x <= min(local.y, local.z));
    return Face(2u, direction, convex.centre + convex.axes * (0.5 - 0.5 * lowest), mat2x3f(convex.axes * (0.5 * (lowest.zxy - lowest.yzx)), vec3f()), vec4u());
  }
  if (convex.form == CYLINDER_FORM || convex.form == CAPSULE_FORM) {
    let radial = convex.size.x * (convex.axes * direction_of(vec3f(select(local.xy, vec2f(1.0, 0.0), length(local.xy) < 2e-3), 0.0)));
    let half = convex.size.z * convex.axes[2];
    if (convex.form == CAPSULE_FORM || abs(local.z) < 0.7) {
      return Face(2u, direction, convex.centre + radial, mat2x3f(half, vec3f()), vec4u());
    }
    return Face(CAP_CORNERS, sign(local.z) * convex.axes[2], convex.centre + sign(local.z) * half, mat2x3f(radial, cross(convex.axes[2], radial)), vec4u());
  }
  return Face(1u, direction, convex.centre, mat2x3f(), vec4u());
}
