// Chooses the normal of a contact, from b to a. The candidates are those of the separating axis test, and for other shapes
// than boxes and triangles those of the distance algorithm of Gilbert, Johnson & Keerthi (1988).
//
// The shapes' motion over the step counts. An axis along which they stay apart is preferred, so that a box slides over a
// seam. Failing that, the one along which they meet last is that of their impact.
#include "collision/nearest.wgsl"
#include "rigid/convex.wgsl"

struct Approach {
  travel: vec3f, // m in the step, of a against b
  slop: f32,     // m; shapes that overlap by less than this only graze
  reach: f32,    // m; points that stay farther apart are left out
}

struct Axis {
  normal: vec3f,
  gap: f32,
  score: f32,
}

// The share of the step after which they meet, or 0 if they do not.
fn time_of_impact(axis: Axis, approach: Approach) -> f32 {
  let closing = -dot(approach.travel, axis.normal);
  return select(0.0, max(axis.gap, 0.0) / max(closing, 1e-30), closing > axis.gap);
}

fn rated_axis(a: Convex, b: Convex, approach: Approach, direction: vec3f, is_face: bool) -> Axis {
  let along = direction_of(direction * frame.axes);
  let gaps = vec2f(dot(support(a, -along) - support(b, along), along), dot(support(b, -along) - support(a, along), along));
  let normal = select(-along, along, gaps.x >= gaps.y);
  let gap = max(gaps.x, gaps.y) - a.radius - b.radius;
  // Near a tie, a face wins over an edge, and one that bears weight over one that does not.
  let favour = approach.slop * select(1.0, 0.03, max(a.radius, b.radius) > approach.slop);
  let first = gap + approach.slop + favour * (0.2 * abs(dot(normal, direction_of(frame.gravity))) - 0.3 * f32(!is_face));
  let last = first + 1.2 * dot(approach.travel, normal);
  var score = min(first, last);
  if (first < 0.0) {
    score = first - approach.slop;
  } else if (last < 0.0) {
    score = approach.slop * last / (first - last);
  }
  return Axis(normal, gap, select(score, -3e38, dot(along, along) < 0.5));
}

// Whether a shape's surface faces that way anywhere. At a mesh's inner edge, or between two blocks, it does not.
fn may_face(convex: Convex, direction: vec3f) -> bool {
  const TOLERANCE = 0.005;
  let local = direction * convex.axes;
  if (convex.form != TRIANGLES_FORM) {
    let low = (vec3u(convex.buried) & vec3u(1u, 2u, 4u)) != vec3u();
    let high = (vec3u(convex.buried) & vec3u(8u, 16u, 32u)) != vec3u();
    return !any((low & (local < vec3f(-TOLERANCE))) | (high & (local > vec3f(TOLERANCE))));
  }
  let normal = triangle_normal(convex);
  let edges = mat3x3f(convex.axes[1], convex.axes[2], convex.axes[0]) - convex.axes;
  let tilts = direction * mat3x3f(direction_of(cross(edges[0], normal)), direction_of(cross(edges[1], normal)), direction_of(cross(edges[2], normal)));
  let allowed = max(convex.size * sign(dot(direction, normal)), vec3f(convex.size > vec3f(1.5))) + TOLERANCE;
  // An edge that lies behind the opposite corner does not count.
  return all((tilts <= allowed) | (max(local, local.yzx) < local.zxy));
}

// From the nearest point of b's core to that of a's, once a is shifted. The cores must then lie apart.
fn nearest_offset(a: Convex, b: Convex, shift: vec3f, guess: vec3f) -> vec3f {
  var nearest = (support(a, -guess) + shift - support(b, guess)) * frame.axes;
  var simplex = mat3x3f(nearest, nearest, nearest);
  for (var round = 0u; round < 16u; round++) {
    let corner = (support(a, -nearest) + shift - support(b, nearest)) * frame.axes;
    if (dot(nearest, nearest - corner) <= 1e-4 * dot(nearest, nearest)) {
      break;
    }
    var kept = simplex;
    for (var dropped = 0u; dropped < 3u; dropped++) {
      kept = mat3x3f(kept[1], kept[2], kept[0]);
      let triangle = mat3x3f(corner, kept[0], kept[1]);
      let point = triangle * nearest_weights(triangle);
      if (dot(point, point) < dot(nearest, nearest)) {
        nearest = point;
        simplex = triangle;
      }
    }
  }
  return nearest;
}

fn has_few_faces(convex: Convex) -> bool {
  return convex.form == BOX_FORM || convex.form == TRIANGLES_FORM;
}

fn face_count(convex: Convex, other: Convex) -> u32 {
  if (convex.form == HULL_FORM) {
    // Against any other shape, the nearest offset finds its faces.
    return select(0u, convex.features.z, other.form == HULL_FORM || other.form == BOX_FORM || other.form == CYLINDER_FORM);
  }
  return select(u32(convex.form == TRIANGLES_FORM || convex.form == CYLINDER_FORM), 3u, convex.form == BOX_FORM);
}

fn face_direction(convex: Convex, index: u32) -> vec3f {
  if (convex.form == HULL_FORM) {
    return convex.axes * load_floats(features, hull_face_row(convex, index)).xyz;
  }
  return select(convex.axes * vec3f(vec3u(index) == vec3u(2u, 1u, 0u)), triangle_normal(convex), convex.form == TRIANGLES_FORM);
}

fn edge_direction(convex: Convex, index: u32) -> vec3f {
  let corner = vec3f(vec3u(index) == vec3u(0u, 1u, 2u));
  return direction_of(convex.axes * (corner - f32(convex.form == TRIANGLES_FORM) * corner.yzx));
}

struct Axes {
  best: Axis,
  allowed: Axis, // The best that both shapes may face
}

fn best_axes(a: Convex, b: Convex, approach: Approach) -> Axes {
  const ROUNDS = 4u;
  let none = Axis(vec3f(0.0, 0.0, 1.0), 0.0, -3e38);
  var axes = Axes(none, none);
  let faces_of_b = face_count(b, a);
  let faces = faces_of_b + face_count(a, b);
  let has_edges = has_few_faces(a) && has_few_faces(b);
  for (var index = 0u; index < faces + select(1u + ROUNDS, 9u, has_edges); index++) {
    var direction = a.centre - b.centre + vec3f(0.0, 0.0, 1e-12);
    if (index < faces_of_b) {
      direction = face_direction(b, index);
    } else if (index < faces) {
      direction = face_direction(a, index - faces_of_b);
    } else if (has_edges) {
      direction = cross(edge_direction(a, (index - faces) % 3u), edge_direction(b, (index - faces) / 3u));
      direction = select(direction, vec3f(), dot(direction, direction) < 1e-6);
    } else if (index > faces) {
      // Cores that overlap are first drawn apart along the best axis so far.
      let shift = time_of_impact(axes.best, approach) * approach.travel;
      let core_gap = axes.best.gap + a.radius + b.radius + dot(shift, axes.best.normal);
      direction = nearest_offset(a, b, shift + max(4.0 * approach.slop - core_gap, 0.0) * axes.best.normal, axes.best.normal);
    }
    let axis = rated_axis(a, b, approach, direction, index < faces);
    if (axis.score > axes.best.score) {
      axes.best = axis;
    }
    if (axis.score > axes.allowed.score && may_face(a, -axis.normal) && may_face(b, axis.normal)) {
      axes.allowed = axis;
    }
    if (axes.best.score > approach.reach + approach.slop) {
      break;
    }
  }
  return axes;
}
