// The nearest points of the solids' surfaces. Triangles have two sides and no inside, so it does not matter
// whether a mesh is closed or how it is wound.
#include "solids/search.wgsl"

var<table> surface_velocities; // Of pliant figures' points

struct Touch {
  figure: u32,
  face: u32,
  distance: f32,  // m; negative inside a box or a sphere
  normal: vec3f,  // Away from the surface
  weights: vec3f, // Of the face's corners
  is_square: bool, // Whether the normal is about the face's own, and not that of an edge
}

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

fn touch_face(figure: u32, face: u32, corners: mat3x3f) -> Touch {
  let weights = nearest_weights(corners);
  let across = cross(corners[1] - corners[0], corners[2] - corners[0]) / frame.unit;
  let face_normal = across / max(length(across), 1e-30);
  var away = -(corners * weights) * frame.axes;
  // On a large face the weights leave a small error along it. A sliver's normal cannot be trusted.
  let square_on = dot(away, face_normal) * face_normal;
  if (all(weights > vec3f()) && distance(away, square_on) < 1e-5 * (length(corners[0]) + length(corners[1]))) {
    away = square_on;
  }
  let gap = length(away);
  let normal = select(face_normal, away / max(gap, 1e-30), gap > 0.5 * frame.unit);
  return Touch(figure, face, gap, turned(poses[figure].orientation, normal), weights, abs(dot(normal, face_normal)) > 0.95);
}

fn touch_box_or_sphere(figure: u32, point: vec3i) -> Touch {
  let size = figures[figure].half_size;
  let is_sphere = figures[figure].form == SPHERE;
  let local = vec3f(local_point(figure, point)) * frame.unit * frame.axes;
  let outside = abs(local) - select(size, vec3f(), is_sphere);
  let widest = max(outside.x, max(outside.y, outside.z));
  var away = max(outside, vec3f());
  var distance = length(away);
  if (distance <= 0.0) {
    away = vec3f(outside == vec3f(widest)) * frame.axes;
    distance = widest;
  }
  let normal = normalize(select(away, -away, local < vec3f()));
  return Touch(figure, 0u, distance - select(0.0, size.x, is_sphere), turned(poses[figure].orientation, normal), vec3f(), true);
}

// Finds a touch again from its figure and face.
fn touch_of(figure: u32, face: u32, point: vec3i) -> Touch {
  if (figures[figure].form <= SPHERE) {
    return touch_box_or_sphere(figure, point);
  }
  return touch_face(figure, face, corners_from(face, local_point(figure, point)));
}

// Nearest first. Three hold a point in any corner.
const MAX_TOUCHES = 3u;
var<private> touches: array<Touch, MAX_TOUCHES>;
var<private> touch_count: u32;

// Whether a touch is of another wall than those found, and not just more of one.
fn is_new_wall(touch: Touch) -> bool {
  for (var index = 0u; index < touch_count; index++) {
    let known = touches[index];
    if (known.figure != touch.figure) {
      continue;
    }
    let along = known.distance * known.normal - touch.distance * touch.normal;
    let height = dot(along, known.normal);
    let faces_it = touch.is_square && height > 0.0 && dot(touch.normal, known.normal) < 0.85;
    if (figures[touch.figure].form <= SPHERE || !(faces_it || height > 0.5 * length(along) + frame.unit)) {
      return false;
    }
  }
  return true;
}

// A new wall rises above the nearest one found on its figure. This is a plane just over that, in the figure's own
// axes and from the point: x lies above it if dot(x, xyz) + w > 0.
fn known_wall(figure: u32) -> vec4f {
  var wall = vec4f(0.0, 0.0, 0.0, 1.0);
  for (var index = touch_count; index > 0u; index--) {
    let known = touches[index - 1u];
    if (known.figure == figure) {
      wall = vec4f(turned_back(poses[figure].orientation, known.normal), 0.98 * known.distance - frame.unit);
    }
  }
  return wall;
}

fn nearer_on_mesh(figure: u32, point: vec3i, so_far: Touch) -> Touch {
  var best = so_far;
  var search = begin_search(figures[figure].tree, local_point(figure, point), known_wall(figure), best.distance);
  while (best.distance > 0.0) {
    let leaf = next_leaf(&search, best.distance);
    if (leaf == 0u) {
      break;
    }
    let faces = faces_of(search.tree, leaf);
    let gaps = gaps_to_faces(search, faces);
    for (var untried = nearer_than(best.distance, gaps); untried != 0u; untried &= nearer_than(best.distance, gaps)) {
      let face = faces.x + nearest_among(untried, gaps);
      untried ^= 1u << (face - faces.x);
      let touch = touch_face(figure, face, corners_from(face, search.local));
      if (touch.distance < best.distance) {
        if (is_new_wall(touch)) {
          best = touch;
        }
      }
    }
  }
  return best;
}

fn nearer_on_figure(figure: u32, point: vec3i, so_far: Touch) -> Touch {
  if (figures[figure].form != PLIANT && length(arm_from(figure, point)) > length(figures[figure].half_size) + max(so_far.distance, 0.0)) {
    return so_far;
  }
  if (figures[figure].form > SPHERE) {
    return nearer_on_mesh(figure, point, so_far);
  }
  let touch = touch_box_or_sphere(figure, point);
  if (touch.distance < so_far.distance && is_new_wall(touch)) {
    return touch;
  }
  return so_far;
}

fn no_touch(radius: f32) -> Touch {
  return Touch(NO_FIGURE, 0u, radius, vec3f(), vec3f(), false);
}

// Within `radius` m. It forgets the touches that were found.
fn nearest_on_figure(figure: u32, point: vec3i, radius: f32) -> Touch {
  touch_count = 0u;
  return nearer_on_figure(figure, point, no_touch(radius));
}

// Finds up to `most` touches within `radius` m, on the figures that have one of the roles, but for one.
fn find_touches(point: vec3i, radius: f32, roles: u32, except: u32, most: u32) {
  for (touch_count = 0u; touch_count < most; touch_count++) {
    var best = no_touch(radius);
    for (var figure = 0u; figure < frame.walls_end; figure++) {
      if (has_role(figure, roles) && figure != except) {
        best = nearer_on_figure(figure, point, best);
      }
    }
    if (best.figure == NO_FIGURE) {
      return;
    }
    touches[touch_count] = best;
  }
}

// Four words for the touches that were found. The top bit of the first is spare.
fn packed_touches() -> vec4u {
  var packed = vec4u(0u, 0u, 0u, touch_count << 30u);
  for (var index = 0u; index < touch_count; index++) {
    packed[index] = touches[index].face;
    packed.w |= touches[index].figure << (10u * index);
  }
  return packed;
}

fn unpack_touches(packed: vec4u, point: vec3i) {
  touch_count = packed.w >> 30u;
  for (var index = 0u; index < touch_count; index++) {
    touches[index] = touch_of((packed.w >> (10u * index)) & 1023u, packed[index] & 0x7FFFFFFFu, point);
  }
}

// A value of the touched face's corners, at the touch.
fn blended(table: Table, touch: Touch) -> vec3f {
  let rows = load_words(surface_faces, touch.face);
  return mat3x3f(load_floats(table, rows.x).xyz, load_floats(table, rows.y).xyz, load_floats(table, rows.z).xyz) * touch.weights;
}

// From the figure's position to where `point` touches it.
fn arm_to_touch(touch: Touch, point: vec3i) -> vec3f {
  return arm_from(touch.figure, point) - touch.distance * touch.normal;
}

fn velocity_at_touch(touch: Touch, point: vec3i) -> vec3f {
  let belt = turned(poses[touch.figure].orientation, figures[touch.figure].surface_velocity);
  let sliding = belt - dot(belt, touch.normal) * touch.normal;
  if (figures[touch.figure].form == PLIANT) {
    return sliding + blended(surface_velocities, touch);
  }
  return sliding + poses[touch.figure].velocity + cross(poses[touch.figure].spin, arm_to_touch(touch, point));
}
