// The fluid against meshes and all that moves. The solid takes the place of the missing neighbours: with gamma
// the share of the kernel that it hides, and G = -grad gamma, it adds
//   ds/dt = -2 G.(v - u),   dv/dt = 2 c^2 s G
// for a surface that moves at u. That keeps energy, and the opposite impulse goes to the solid.
#include "fluid/sph/model.wgsl"
#include "geometry/grid.wgsl"
#include "collision/nearest.wgsl"

var<uniform> wall_profile: WallProfile;

fn solid_point(place: Place) -> vec3i {
  let stretching = (vec3f(place.cell) + place.within) * (grid.stretch - 1.0);
  return place.cell * i32(frame.units_per_cell) + vec3i(round((place.within + stretching) * frame.units_per_cell));
}

// How far a solid acts, in m.
fn contact_radius() -> f32 {
  return (1.0 - 0.5 * fluid.spacing) * fluid.support_radius;
}

// gamma and |G| of a plane, at a distance in m.
fn behind_plane(distance: f32) -> vec2f {
  let along = min(abs(distance) / fluid.support_radius, 0.999) * f32(PROFILE_STEPS);
  let values = mix(wall_profile.values[u32(along)].xy, wall_profile.values[u32(along) + 1u].xy, fract(along));
  return vec2f(select(values.x, 1.0 - values.x, distance < 0.0), values.y);
}

struct Cover {
  gradient: vec3f, // G, 1/m
  share: f32,      // gamma
}

// A mesh counts as the plane through its nearest point. A thick box and a sphere hide less than that.
fn cover_of(contact: Contact, point: vec3i) -> Cover {
  let shape = shapes[contact.shape];
  if (shape.kind == BOX && all(shape.half_size > vec3f(0.4 * fluid.support_radius))) {
    // The kernel is nearly a product of one for each axis.
    let local = vec3f(local_point(contact.shape, point)) * frame.unit;
    var shares = vec3f();
    var slopes = vec3f();
    for (var axis = 0; axis < 3; axis++) {
      let slab = behind_plane(local[axis] - shape.half_size[axis]) - behind_plane(local[axis] + shape.half_size[axis]);
      shares[axis] = slab.x;
      slopes[axis] = slab.y;
    }
    return Cover(rotated(poses[contact.shape].orientation, slopes * shares.yzx * shares.zxy), shares.x * shares.y * shares.z);
  }
  var plane = behind_plane(contact.distance);
  if (shape.kind == SPHERE) {
    const VARIANCE = 1.0 / 15.0; // Of the kernel along one axis, in support radii^2
    let radius = shape.half_size.x;
    let centre = max(radius + contact.distance, radius);
    plane *= pow(radius / centre * exp(-VARIANCE * fluid.support_radius * fluid.support_radius / (radius * centre)), select(0.5, 1.0, THREE_DIMENSIONS));
  }
  return Cover(plane.y * contact.normal, plane.x);
}

var<private> covers: array<Cover, MAX_CONTACTS>;

// Walls at right angles hide 1 - (1 - gamma_1)(1 - gamma_2). One that lies behind another adds nothing.
fn find_covers(point: vec3i) {
  var alone = vec3f();
  for (var index = 0u; index < contact_count; index++) {
    covers[index] = cover_of(contacts[index], point);
    alone[index] = covers[index].share;
    for (var nearer = 0u; nearer < index; nearer++) {
      let alike = dot(contacts[index].normal, contacts[nearer].normal);
      let across = 1.0 - abs(alike);
      let kept = saturate(1.0 - alike) * (1.0 - across * alone[nearer]);
      covers[index] = Cover(kept * covers[index].gradient, kept * covers[index].share);
      covers[nearer].gradient *= 1.0 - across * alone[index];
    }
  }
}

// The rate at which a contact that was found lowers the compression, in 1/s.
fn parting_from(found: u32, point: vec3i, velocity: vec3f) -> f32 {
  return 2.0 * dot(covers[found].gradient, velocity - velocity_at_contact(contacts[found], point));
}

// Water under tension lets go of an overhang, or it would hang from ceilings.
fn lets_go(contact: Contact, compression: f32) -> bool {
  return compression < 0.0 && dot(fluid.settled_gravity, contact.normal) > 0.2 * length(fluid.settled_gravity);
}
