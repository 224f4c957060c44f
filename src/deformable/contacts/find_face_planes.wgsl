// Finds, for each face of cloth, the plane that parts it from the nearest edge or tip of a rigid solid. While its three vertices
// stay above that, nothing can enter the face. It has three rows of `face_planes`: their gaps, with 1 more than the shape or 0; the normal, with
// the distance; and the velocity.
// Also binds: body_grid, counts, frame, grown_times, intervals_done, materials, points, poses, schedule, shapes,
//   surface_boxes, surface_faces, surface_points, surface_velocities, time_step, traits, velocities
#include "deformable/contacts/planes.wgsl"
#include "deformable/contacts/search_start.wgsl"

var<table> faces;
var<table> plane_counts;
var<table> planes;
var<table, write> face_planes;

// Of the thickness. On a gently curved solid the vertices' own planes then bear the cloth, and it slides freely.
const CLEARANCE = 0.5;

// Whether each plane of one vertex is about as one of the other's.
fn has_planes_like(node: u32, other: u32, least_cosine: f32) -> bool {
  let theirs = load_words(plane_counts, other);
  for (var own = 0u; own < load_words(plane_counts, node).x && theirs.y == 0u; own++) {
    var cosine = -1.0;
    for (var each = 0u; each < theirs.x; each++) {
      cosine = max(cosine, dot(load_floats(planes, normal_row(node, own)).xyz, load_floats(planes, normal_row(other, each)).xyz));
    }
    if (cosine < least_cosine) {
      return false;
    }
  }
  return true;
}

// A ridge between two vertices rises by a quarter of their distance for each radian between its sides.
fn lies_on_smooth_solids(ends: vec3u) -> bool {
  let angle = min(0.35, 0.75 * full_thickness(ends.x) / traits_of(ends.x).cover);
  for (var corner = 0u; corner < 3u; corner++) {
    if (!has_planes_like(ends[corner], ends[(corner + 1u) % 3u], cos(angle))) {
      return false;
    }
  }
  return true;
}

struct Nearest {
  distance: f32,
  away: vec3f,    // From the solid to the face, in the solid's axes
  weights: vec3f, // Of the cloth's corners
  contact: Contact,
  is_crossed: bool,
}

// An edge runs from `start` along `way`. Its corners in the solid's face have the weights in `ends`.
fn meet_edge(nearest: ptr<function, Nearest>, face: mat3x3f, start: vec3f, way: vec3f, owner: vec2u, ends: mat2x3f) {
  let normal = normalize(cross(face[1], face[2]));
  let heights = vec2f(dot(start, normal), dot(start + way, normal));
  if (min(heights.x, heights.y) > nearest.distance || max(heights.x, heights.y) < -nearest.distance) {
    return;
  }
  if (heights.x * heights.y < 0.0) {
    let through = start + heights.x / (heights.x - heights.y) * way;
    nearest.is_crossed |= all(nearest_weights(face - mat3x3f(through, through, through)) > vec3f());
  }
  for (var each = 0u; each < 5u; each++) {
    var share = f32(each % 2u);
    var weights = vec3f();
    if (each < 3u) {
      let next = (each + 1u) % 3u;
      let shares = shares_along_edges(face[next] - face[each], start - face[each], way);
      share = shares.y;
      weights = mix(vec3f(vec3u(each) == vec3u(0u, 1u, 2u)), vec3f(vec3u(next) == vec3u(0u, 1u, 2u)), shares.x);
    } else {
      let tip = start + share * way;
      weights = nearest_weights(face - mat3x3f(tip, tip, tip));
    }
    let away = face * weights - start - share * way;
    if (length(away) < nearest.distance) {
      *nearest = Nearest(length(away), away, weights, Contact(owner.x, owner.y, length(away), vec3f(), ends * vec2f(1.0 - share, share), false), nearest.is_crossed);
    }
  }
}

// `world` has the corners from the first, which is at `origin`.
fn meet_shape(nearest: ptr<function, Nearest>, shape: u32, origin: vec3i, world: mat3x3f) {
  let turn = pose_at(shape).orientation;
  let face = mat3x3f(vec3f(), rotated_back(turn, world[1]), rotated_back(turn, world[2]));
  let local = local_point(shape, origin);
  let centre = -vec3f(local) * frame.unit;
  let size = shape_at(shape).half_size;
  if (shape_at(shape).kind == SPHERE) {
    let weights = nearest_weights(face - mat3x3f(centre, centre, centre));
    let away = face * weights - centre;
    if (length(away) - size.x < nearest.distance) {
      *nearest = Nearest(length(away) - size.x, away, weights, Contact(shape, 0u, length(away) - size.x, vec3f(), vec3f(), false), nearest.is_crossed);
    }
  } else if (shape_at(shape).kind == BOX) {
    for (var edge = 0u; edge < 12u; edge++) {
      let along = vec3f(vec3u(edge / 4u) == vec3u(0u, 1u, 2u));
      let corner = 2.0 * (along.zxy * f32(edge & 1u) + along.yzx * f32((edge >> 1u) & 1u)) - 1.0;
      meet_edge(nearest, face, centre + corner * size, 2.0 * along * size, vec2u(shape, 0u), mat2x3f());
    }
  } else {
    let middle = face * vec3f(1.0 / 3.0);
    let radius = max(length(middle), max(distance(face[1], middle), distance(face[2], middle)));
    var search = begin_search(shape_at(shape).bvh, moved_by(local, middle), vec4f(0.0, 0.0, 0.0, 1.0), nearest.distance + radius);
    for (var leaf = next_leaf(&search, nearest.distance + radius); leaf != 0u; leaf = next_leaf(&search, nearest.distance + radius)) {
      let range = faces_of(search.bvh, leaf);
      let gaps = gaps_to_faces(search, range);
      for (var other = range.x; other < range.y; other++) {
        let corners = corners_from(other, local);
        for (var edge = 0u; edge < 3u && sqrt(gaps[other - range.x]) < nearest.distance + radius; edge++) {
          let start = vec3f(vec3u(edge) == vec3u(0u, 1u, 2u));
          meet_edge(nearest, face, corners * start, corners * (start.zxy - start), vec2u(shape, other), mat2x3f(start, start.zxy));
        }
      }
    }
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let face = first_item(group) + lane;
  if (time_step.dt == 0.0 || face >= counts.faces) {
    return;
  }
  store_words(face_planes, face, vec4u());
  let ends = load_words(faces, face).xyz;
  let pinched = load_words(plane_counts, ends.x).z | load_words(plane_counts, ends.y).z | load_words(plane_counts, ends.z).z;
  if (pinched != 0u || lies_on_smooth_solids(ends)) {
    return;
  }
  // What is inside a solid already must be free to come out.
  if (crush_in(load_ints(points, ends.x).w | load_ints(points, ends.y).w | load_ints(points, ends.z).w).may_be_inside && age_of(ends.x) > time_step.dt) {
    return;
  }
  let origin = point_of(ends.x);
  let corners = mat3x3f(vec3f(), metres_between(origin, point_of(ends.y)), metres_between(origin, point_of(ends.z)));
  var nearest = Nearest(reach_of(ends.x), vec3f(), vec3f(), no_contact(0.0), false);
  var near = shapes_near(origin, nearest.distance + max(length(corners[1]), length(corners[2])), frame.bodies_end);
  while (next_shape(&near)) {
    if (has_role(near.shape, RIGID)) {
      meet_shape(&nearest, near.shape, origin, corners);
    }
  }
  var contact = nearest.contact;
  // A vertex has planes of its own.
  if (contact.shape == NO_SHAPE || nearest.is_crossed || nearest.distance < 16.0 * frame.unit || any(nearest.weights > vec3f(0.99))) {
    return;
  }
  contact.normal = rotated(pose_at(contact.shape).orientation, normalize(nearest.away));
  let velocity = velocity_at_contact(contact, moved_by(origin, corners * nearest.weights));
  let heights = contact.normal * corners;
  let thickness = CLEARANCE * min(growing_thickness(ends.x).x, min(growing_thickness(ends.y).x, growing_thickness(ends.z).x));
  let gaps = heights - dot(heights, nearest.weights) + nearest.distance - thickness - elapsed() * dot(velocity, contact.normal);
  store_words(face_planes, face, vec4u(bitcast<vec3u>(gaps), contact.shape + 1u));
  store_floats(face_planes, counts.faces + face, vec4f(contact.normal, nearest.distance));
  store_floats(face_planes, 2u * counts.faces + face, vec4f(velocity, 0.0));
}
