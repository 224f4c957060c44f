// Where two convex shapes touch, or will in this step: the side of one that faces the other is clipped by the other's.
#include "rigid/separating_axis.wgsl"

struct Patch {
  count: u32,
  normal: vec3f,
  shift: vec3f,    // By which a will have moved against b when they meet
  points: mat4x4f, // On a's surface, each with the gap there
}

const MAX_CLIPPED = 16u;

// Points on the core of the shape that was clipped, each with its height over the other's.
struct Clipping {
  direction: vec3f, // From that other
  highest: f32,     // Points at a greater height are dropped
  count: u32,
}
alias Clipped = array<vec4f, MAX_CLIPPED>;

fn keep_clipped(clipping: ptr<function, Clipping>, clipped: ptr<function, Clipped>, point: vec3f, height: f32) {
  if (height < clipping.highest && clipping.count < MAX_CLIPPED) {
    clipped[clipping.count] = vec4f(point, height);
    clipping.count++;
  }
}

// The part of a segment that lies over a polygon, in shares of its length. It is empty if x > y.
fn span_over(convex: Convex, polygon: Face, direction: vec3f, start: vec3f, end: vec3f) -> vec2f {
  var span = vec2f(0.0, 1.0);
  var corner = corner_of(convex, polygon, polygon.count - 1u);
  for (var index = 0u; index < polygon.count; index++) {
    let next = corner_of(convex, polygon, index);
    var outward = cross(next - corner, direction);
    outward *= sign(dot(corner - polygon.centre, outward));
    let heights = vec2f(dot(start - corner, outward), dot(end - corner, outward)) - 1e-5 * dot(corner - polygon.centre, outward);
    let crossing = heights.x / select(heights.x - heights.y, 1e-30, heights.x == heights.y);
    span = vec2f(select(span.x, max(span.x, select(crossing, 2.0, heights.y > 0.0)), heights.x > 0.0),
                 select(span.y, min(span.y, crossing), heights.y > 0.0));
    corner = next;
  }
  return span;
}

fn height_over_face(face: Face, direction: vec3f, point: vec3f) -> f32 {
  return dot(point - face.centre, face.normal) / max(dot(direction, face.normal), 0.05);
}

fn clip(clipping: ptr<function, Clipping>, clipped: ptr<function, Clipped>, subject: Convex, side: Face, other: Convex, polygon: Face) {
  let direction = clipping.direction;
  for (var index = 0u; index < select(1u, side.count, side.count > 2u); index++) {
    let start = corner_of(subject, side, index);
    let end = corner_of(subject, side, (index + 1u) % side.count);
    let span = span_over(other, polygon, direction, start, end);
    if (span.x <= span.y) {
      let first = mix(start, end, span.x);
      keep_clipped(clipping, clipped, first, height_over_face(polygon, direction, first));
      if (span.y < 1.0 || side.count == 2u) {
        let last = mix(start, end, span.y);
        keep_clipped(clipping, clipped, last, height_over_face(polygon, direction, last));
      }
    }
  }
  for (var index = 0u; index < select(0u, polygon.count, side.count > 2u); index++) {
    let corner = corner_of(other, polygon, index);
    let span = span_over(subject, side, direction, corner, corner);
    if (span.x <= span.y) {
      let height = height_over_face(side, -direction, corner);
      keep_clipped(clipping, clipped, corner + height * direction, height);
    }
  }
}

fn nearest_on_edge(edge: Face, point: vec3f) -> vec3f {
  let half = edge.sides[0];
  return edge.centre + half * clamp(dot(point - edge.centre, half) / max(dot(half, half), 1e-30), -1.0, 1.0);
}

// For two sides that are edges or corners.
fn clip_edges(clipping: ptr<function, Clipping>, clipped: ptr<function, Clipped>, side: Face, other: Face) {
  let aside = cross(direction_of(other.sides[0]), clipping.direction);
  let slant = dot(side.sides[0], aside);
  var ends = mat2x3f(nearest_on_edge(side, other.centre - other.sides[0]), nearest_on_edge(side, other.centre + other.sides[0]));
  if (abs(slant) > 0.05 * length(side.sides[0])) {
    let crossing = side.centre + side.sides[0] * clamp(dot(other.centre - side.centre, aside) / slant, -1.0, 1.0);
    ends = mat2x3f(crossing, crossing);
  }
  keep_clipped(clipping, clipped, ends[0], dot(ends[0] - nearest_on_edge(other, ends[0]), clipping.direction));
  keep_clipped(clipping, clipped, ends[1], dot(ends[1] - nearest_on_edge(other, ends[1]), clipping.direction));
}

// How far a point lies outside the edge of a polygon that is wound about `normal`.
fn outside_edge(start: vec4f, end: vec4f, normal: vec3f, point: vec4f) -> f32 {
  return dot(point.xyz - start.xyz, direction_of(cross(end.xyz - start.xyz, normal)));
}

// Keeps up to four that span the most, of which the first is among the deepest.
fn reduced(clipped: ptr<function, Clipped>, count: u32, normal: vec3f, least: f32) -> Patch {
  const ASKEW = vec4f(0.31, 0.57, 0.76, -50.0);
  var chosen = mat4x4f();
  var wound = normal;
  var kept = 0u;
  for (var round = 0u; round < POINTS && kept == round; round++) {
    var best = vec4f();
    var most = select(least, -3e38, round == 0u);
    for (var index = 0u; index < count; index++) {
      let point = vec4f(clipped[index].xyz * frame.axes, clipped[index].w);
      let outside = outside_edge(chosen[0], chosen[1], wound, point);
      let merits = vec4f(dot(point, ASKEW), distance(point.xyz, chosen[0].xyz), abs(outside),
                         max(outside, max(outside_edge(chosen[1], chosen[2], wound, point), outside_edge(chosen[2], chosen[0], wound, point))));
      if (merits[round] > most) {
        most = merits[round];
        best = point;
        kept = round + 1u;
      }
    }
    wound = select(wound, -wound, round == 2u && outside_edge(chosen[0], chosen[1], wound, best) > 0.0);
    chosen = mat4x4f(select(chosen[0], best, round == 0u), select(chosen[1], best, round == 1u), select(chosen[2], best, round == 2u), best);
  }
  return Patch(kept, normal, vec3f(), chosen);
}

fn patch_between(a: Convex, b: Convex, approach: Approach) -> Patch {
  let axes = best_axes(a, b, approach);
  let axis = axes.allowed;
  // What only a buried side would push away is left to the solid that covers it.
  if (axes.best.score > approach.reach + approach.slop || axis.score < -1e38 || axis.gap < min(axes.best.gap, 0.0) - 2.0 * approach.slop) {
    return Patch();
  }
  let shift = time_of_impact(axis, approach) * approach.travel;
  var subject = a;
  subject.centre += shift;
  var other = b;
  var side = facing_side(subject, -axis.normal);
  var polygon = facing_side(other, axis.normal);
  let swaps = polygon.count < 3u && side.count >= 3u;
  if (swaps) {
    other = subject;
    subject = b;
    let first = side;
    side = polygon;
    polygon = first;
  }
  let to_gap = -a.radius - b.radius - dot(shift, axis.normal);
  var clipping = Clipping(select(axis.normal, -axis.normal, swaps), approach.reach - to_gap - min(dot(approach.travel, axis.normal), 0.0), 0u);
  var clipped = Clipped();
  if (polygon.count < 3u) {
    clip_edges(&clipping, &clipped, side, polygon);
  } else {
    clip(&clipping, &clipped, subject, side, other, polygon);
  }
  if (clipping.count == 0u && side.count < 3u && subject.form != TRIANGLES_FORM && axis.score == axes.best.score) {
    keep_clipped(&clipping, &clipped, support(subject, -clipping.direction), axis.gap - to_gap);
  }
  for (var index = 0u; index < clipping.count; index++) {
    let point = clipped[index];
    clipped[index] = vec4f(point.xyz - shift + (select(0.0, point.w, swaps) - a.radius) * axis.normal, point.w + to_gap);
  }
  var found = reduced(&clipped, clipping.count, axis.normal, 2.0 * approach.slop);
  found.shift = shift;
  return found;
}
