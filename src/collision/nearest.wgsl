// The nearest points of the solids' surfaces. Triangles have two sides and no inside, so it does not matter
// whether a mesh is closed or how it is wound.
#include "collision/nearby.wgsl"
#include "collision/search.wgsl"
#include "geometry/closest.wgsl"

var<table> surface_velocities; // Of deforming shapes' points

struct Contact {
  shape: u32,
  face: u32,
  distance: f32,  // m; negative inside a box or a sphere
  normal: vec3f,  // Away from the surface
  weights: vec3f, // Of the face's corners
  is_square: bool, // Whether the normal is about the face's own, and not that of an edge
}

fn contact_with_face(shape: u32, face: u32, corners: mat3x3f) -> Contact {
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
  return Contact(shape, face, gap, rotated(pose_at(shape).orientation, normal), weights, abs(dot(normal, face_normal)) > 0.95);
}

fn contact_with_box_or_sphere(shape: u32, point: vec3i) -> Contact {
  let size = shape_at(shape).half_size;
  let is_sphere = shape_at(shape).kind == SPHERE;
  let local = vec3f(local_point(shape, point)) * frame.unit * frame.axes;
  let outside = abs(local) - select(size, vec3f(), is_sphere);
  let widest = max(outside.x, max(outside.y, outside.z));
  var away = max(outside, vec3f());
  var distance = length(away);
  if (distance <= 0.0) {
    away = vec3f(outside == vec3f(widest)) * frame.axes;
    distance = widest;
  }
  let normal = normalize(select(away, -away, local < vec3f()));
  return Contact(shape, 0u, distance - select(0.0, size.x, is_sphere), rotated(pose_at(shape).orientation, normal), vec3f(), true);
}

// Finds a contact again from its shape and face.
fn contact_of(shape: u32, face: u32, point: vec3i) -> Contact {
  if (shape_at(shape).kind <= SPHERE) {
    return contact_with_box_or_sphere(shape, point);
  }
  return contact_with_face(shape, face, corners_from(face, local_point(shape, point)));
}

// Three hold a point in any corner.
const MAX_CONTACTS = 3u;

// Nearest first. It is passed by pointer, so that a thread can use one list for many points and clear it only once.
struct Contacts {
  count: u32,
  items: array<Contact, MAX_CONTACTS>,
}

// Whether a contact is of another wall than those found, and not just more of one.
fn is_new_wall(contacts: ptr<function, Contacts>, contact: Contact) -> bool {
  for (var index = 0u; index < contacts.count; index++) {
    let known = contacts.items[index];
    if (known.shape != contact.shape) {
      continue;
    }
    let along = known.distance * known.normal - contact.distance * contact.normal;
    let height = dot(along, known.normal);
    let faces_it = contact.is_square && height > 0.0 && dot(contact.normal, known.normal) < 0.85;
    if (shape_at(contact.shape).kind <= SPHERE || !(faces_it || height > 0.5 * length(along) + frame.unit)) {
      return false;
    }
  }
  return true;
}

// A new wall rises above the nearest one found on its shape. This is a plane just over that, in the shape's own
// axes and from the point: x lies above it if dot(x, xyz) + w > 0.
fn known_wall(contacts: ptr<function, Contacts>, shape: u32) -> vec4f {
  var wall = vec4f(0.0, 0.0, 0.0, 1.0);
  for (var index = contacts.count; index > 0u; index--) {
    let known = contacts.items[index - 1u];
    if (known.shape == shape) {
      wall = vec4f(rotated_back(pose_at(shape).orientation, known.normal), 0.98 * known.distance - frame.unit);
    }
  }
  return wall;
}

fn nearer_on_mesh(contacts: ptr<function, Contacts>, shape: u32, point: vec3i, so_far: Contact) -> Contact {
  var best = so_far;
  var search = begin_search(shape_at(shape).bvh, local_point(shape, point), known_wall(contacts, shape), best.distance);
  while (best.distance > 0.0) {
    let leaf = next_leaf(&search, best.distance);
    if (leaf == 0u) {
      break;
    }
    let faces = faces_of(search.bvh, leaf);
    let gaps = gaps_to_faces(search, faces);
    for (var untried = nearer_than(best.distance, gaps); untried != 0u; untried &= nearer_than(best.distance, gaps)) {
      let face = faces.x + nearest_among(untried, gaps);
      untried ^= 1u << (face - faces.x);
      let contact = contact_with_face(shape, face, corners_from(face, search.local));
      if (contact.distance < best.distance) {
        if (is_new_wall(contacts, contact)) {
          best = contact;
        }
      }
    }
  }
  return best;
}

fn nearer_on_shape(contacts: ptr<function, Contacts>, shape: u32, point: vec3i, so_far: Contact) -> Contact {
  if (shape_at(shape).kind != DEFORMING && length(arm_from(shape, point)) > shape_at(shape).radius + max(so_far.distance, 0.0)) {
    return so_far;
  }
  if (shape_at(shape).kind > SPHERE) {
    return nearer_on_mesh(contacts, shape, point, so_far);
  }
  let contact = contact_with_box_or_sphere(shape, point);
  if (contact.distance < so_far.distance && is_new_wall(contacts, contact)) {
    return contact;
  }
  return so_far;
}

fn no_contact(radius: f32) -> Contact {
  return Contact(NO_SHAPE, 0u, radius, vec3f(), vec3f(), false);
}

// Within `radius` m.
fn nearest_on_shape(shape: u32, point: vec3i, radius: f32) -> Contact {
  var none = Contacts();
  return nearer_on_shape(&none, shape, point, no_contact(radius));
}

// Direct3D cannot write to an array in a struct by an index that varies.
fn set_contact(contacts: ptr<function, Contacts>, index: u32, contact: Contact) {
  var items = contacts.items;
  items[index] = contact;
  contacts.items = items;
}

// Finds up to `most` contacts within `radius` m, on the shapes that have one of the roles, but for one.
fn find_contacts(contacts: ptr<function, Contacts>, point: vec3i, radius: f32, roles: u32, except: u32, most: u32) {
  for (contacts.count = 0u; contacts.count < most; contacts.count++) {
    var best = no_contact(radius);
    var near = shapes_near(point, radius, frame.walls_end);
    while (next_shape(&near)) {
      let shape = near.shape;
      if (has_role(shape, roles) && shape != except) {
        best = nearer_on_shape(contacts, shape, point, best);
      }
    }
    if (best.shape == NO_SHAPE) {
      return;
    }
    set_contact(contacts, contacts.count, best);
  }
}

// Four words for the contacts that were found. The top bit of the first is spare. The last has ten bits of each shape, and
// the rest of those stand above the faces.
fn pack_contacts(contacts: ptr<function, Contacts>) -> vec4u {
  var packed = vec4u(0u, 0u, 0u, contacts.count << 30u);
  for (var index = 0u; index < contacts.count; index++) {
    let shape = contacts.items[index].shape;
    packed = select(packed, vec4u(contacts.items[index].face | ((shape >> 10u) << frame.face_bits)), vec4u(index) == vec4u(0u, 1u, 2u, 3u));
    packed.w |= (shape & 1023u) << (10u * index);
  }
  return packed;
}

fn unpack_contacts(contacts: ptr<function, Contacts>, packed: vec4u, point: vec3i) {
  contacts.count = packed.w >> 30u;
  for (var index = 0u; index < contacts.count; index++) {
    let word = packed[index] & 0x7FFFFFFFu;
    let shape = ((packed.w >> (10u * index)) & 1023u) | ((word >> frame.face_bits) << 10u);
    set_contact(contacts, index, contact_of(shape, word & ((1u << frame.face_bits) - 1u), point));
  }
}

// A value of the contact face's corners, at the contact.
fn blended(table: Table, contact: Contact) -> vec3f {
  let rows = load_words(surface_faces, contact.face);
  return mat3x3f(load_floats(table, rows.x).xyz, load_floats(table, rows.y).xyz, load_floats(table, rows.z).xyz) * contact.weights;
}

// From the shape's position to where `point` touches it.
fn arm_to_contact(contact: Contact, point: vec3i) -> vec3f {
  return arm_from(contact.shape, point) - contact.distance * contact.normal;
}

fn velocity_at_contact(contact: Contact, point: vec3i) -> vec3f {
  let belt = rotated(pose_at(contact.shape).orientation, shape_at(contact.shape).surface_velocity);
  let sliding = belt - dot(belt, contact.normal) * contact.normal;
  if (shape_at(contact.shape).kind == DEFORMING) {
    return sliding + blended(surface_velocities, contact);
  }
  return sliding + pose_at(contact.shape).velocity + cross(pose_at(contact.shape).spin, arm_to_contact(contact, point));
}
