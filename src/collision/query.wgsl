// The one way to ask where the solids are. collision::shader_access gives the declarations and the bindings.
//
// query_solids and first_crossing answer for the nearest solid of any kind. A solver that must know of every surface
// in a corner, or that keeps its contacts from one kernel to the next, takes the same answer in parts:
//   find_contacts, pack_contacts, unpack_contacts   up to three surfaces, with no sign on meshes
//   nearest_on_shape, first_crossing_of_shape       for one shape alone
//   velocity_at_contact, covers_of                  the velocity and the cover of what was found
//   is_in_solid, is_in_mesh, is_in_region           the sign
//
// Points are integers; see "collision/records.hpp". Everything else is in SI units. `roles` chooses the shapes that
// count: ANY_SOLID, with WALL for the closed sides of the domain too, or WET to leave fixed boxes and spheres out.
#include "collision/cover.wgsl"
#include "collision/nearest.wgsl"
#include "collision/rays.wgsl"

const ANY_SOLID = WET | OBSTACLE;

struct SolidSample {
  contact: Contact, // Who it is, its signed distance and its outward normal; the shape is NO_SHAPE for none
  velocity: vec3f,  // Of the solid at its nearest point
  cover: f32,       // The share of the kernel round the point that this solid covers
}

// Whether a shape is a filled mesh that holds the point.
fn is_in_mesh(shape: u32, point: vec3i) -> bool {
  if (shape_at(shape).kind > SPHERE && has_role(shape, FILLED) && shape_at(shape).enclosing_faces > 0u) {
    return votes_for_inside(shape, point) == 6u;
  }
  return false;
}

// A contact with a mesh, for a point that turns out to be inside it.
fn from_inside(contact: Contact) -> Contact {
  return Contact(contact.shape, contact.face, -contact.distance, -contact.normal, contact.weights, contact.is_square);
}

// Negative inside a filled mesh. Deeper than `radius` in a rigid one it is -radius, with no normal.
fn signed_contact(shape: u32, point: vec3i, radius: f32) -> Contact {
  let is_inside = is_in_mesh(shape, point);
  // What deforms has a velocity only on its faces, so one must be found however far it is.
  var contact = nearest_on_shape(shape, point, select(radius, 1e15, is_inside && shape_at(shape).kind == DEFORMING));
  if (is_inside) {
    contact = from_inside(contact);
    contact.shape = shape;
  }
  return contact;
}

// The solid with the least signed distance from a point, if that is below `radius` m; with none, the distance is
// `radius`. Cloth, hollow colliders and open meshes have no inside, so they are never at a negative distance. The
// cover is that of a kernel of half-width `radius`.
fn query_solids(point: vec3i, radius: f32, roles: u32) -> SolidSample {
  var nearest = no_contact(radius);
  var near = shapes_near(point, radius, frame.walls_end);
  while (next_shape(&near)) {
    let shape = near.shape;
    if (has_role(shape, roles)) {
      let contact = signed_contact(shape, point, radius);
      if (contact.distance < nearest.distance) {
        nearest = contact;
      }
    }
  }
  if (nearest.shape == NO_SHAPE) {
    return SolidSample(nearest, vec3f(), 0.0);
  }
  return SolidSample(nearest, velocity_at_contact(nearest, point), cover_of(nearest, point, radius).share);
}

struct SolidCrossing {
  share: f32,       // Of the segment, up to the surface; above 1 for none
  point: vec3i,     // Where it meets the surface
  contact: Contact, // At that point, with a distance of 0 and the normal on the side of the segment's start
  velocity: vec3f,  // Of the solid there
}

// What first_crossing_of_shape has found.
fn crossing_at(crossed: u32, first: Crossings, start: vec3i, way: vec3f) -> SolidCrossing {
  let point = moved_by(start, first.share * way);
  var contact = contact_of(crossed, first.face, point);
  contact.distance = 0.0;
  if (shape_at(crossed).kind > SPHERE) {
    // So close to a face, the direction from its nearest point is mostly rounding error.
    let corners = corners_from(first.face, local_point(crossed, point));
    contact.normal = rotated(pose_at(crossed).orientation, normalize(cross(corners[1] - corners[0], corners[2] - corners[0]) / frame.unit));
  }
  if (first.share > 0.0 || shape_at(crossed).kind > SPHERE) {
    contact.normal = select(contact.normal, -contact.normal, dot(contact.normal, way) > 0.0);
  }
  return SolidCrossing(first.share, point, contact, velocity_at_contact(contact, point));
}

// Where the segment from `start` along `way` m first meets a solid, however thin. One that starts inside a box or a
// sphere meets it at once, and one that starts inside a mesh meets it on the way out.
fn first_crossing(start: vec3i, way: vec3f, roles: u32) -> SolidCrossing {
  var first = Crossings(0, 2.0, 0u);
  var crossed = NO_SHAPE;
  var near = shapes_near(start, length(way), frame.walls_end);
  while (next_shape(&near)) {
    let shape = near.shape;
    if (has_role(shape, roles)) {
      let crossing = first_crossing_of_shape(shape, start, way);
      if (crossing.share < first.share) {
        first = crossing;
        crossed = shape;
      }
    }
  }
  if (crossed == NO_SHAPE) {
    return SolidCrossing(first.share, start, no_contact(0.0), vec3f());
  }
  return crossing_at(crossed, first, start, way);
}
