// What the obstacles add to a particle's sums, worked out from distances alone: no particle stands for
// a wall. docs/fluid.md has the equations.
#include "fluid/model.wgsl"
#include "geometry/obstacles.wgsl"

// The table as (fraction, push, weight), at a distance that is negative behind the wall.
fn flat_wall(distance: f32) -> vec3f {
  if (abs(distance) >= 1.0) {
    return vec3f(f32(distance < 0.0), 0.0, 0.0);
  }
  let at = abs(distance) * f32(WALL_TABLE_INTERVALS);
  let near = fluid.wall[u32(at)];
  let far = fluid.wall[u32(at) + 1u];
  let sample = mix(vec3f(near.fraction, near.push, near.weight), vec3f(far.fraction, far.push, far.weight), fract(at));
  return select(sample, vec3f(1.0 - sample.x, sample.y, -sample.z), distance < 0.0);
}

struct Influence {
  fraction: f32, // The share of the kernel that is solid
  push: vec3f,   // Away from the solid, 1/m
  weight: vec3f, // The part of gravity that the solid bears directly, m/s^2
}

// The kernel is close to a Gaussian, for which a box is the product of three slabs.
fn box_influence(gaps: Gaps) -> Influence {
  let near = max(gaps.below, gaps.above);
  let far = -min(gaps.below, gaps.above);
  // A thin box hides what lies behind it, unless the particle can see around its rim.
  let past_rim = max(max(near.yzx, near.zxy), vec3f());
  let hidden = saturate(1.0 - past_rim / max(near, vec3f(1e-6))) * vec3f(near > vec3f());
  var slabs: mat3x3f;
  for (var axis = 0; axis < 3; axis++) {
    slabs[axis] = flat_wall(near[axis]) - flat_wall(far[axis]) * (1.0 - hidden[axis]);
  }
  let terms = transpose(slabs);
  let others = terms[0].yzx * terms[0].zxy;
  return Influence(others.x * terms[0].x, others * terms[1] * sides_of(gaps), others * terms[2] * fluid.settled_gravity);
}

// A flat wall, scaled by how much of it a sphere keeps. The kernel's variance along an axis is 1/15.
fn sphere_influence(surface: Surface, radius: f32) -> Influence {
  let kept = radius * radius / (radius * (radius + max(surface.distance, 0.0)) + 1.0 / 15.0);
  let sample = flat_wall(surface.distance) * select(sqrt(kept), kept, THREE_DIMENSIONS);
  return Influence(sample.x, sample.y * surface.normal, sample.z * dot(fluid.settled_gravity, surface.normal) * surface.normal);
}

struct Contact {
  open: f32, // gamma: the share of the kernel that is not solid
  push: vec3f,
  weight: vec3f,
  drag: mat3x3f, // 1/s; acceleration = -drag * velocity
}

// Water under tension lets go of an overhang that it is not moving towards, or it would hang from ceilings.
fn lets_go(normal: vec3f, velocity: vec3f, compression: f32) -> bool {
  let overhangs = dot(normal, fluid.settled_gravity) > 0.2 * length(fluid.settled_gravity);
  return overhangs && compression < 0.0 && dot(velocity, normal) >= 0.0;
}

// Solids combine as independent covers, gamma = product of (1 - fraction): exact where they meet at right angles.
fn contact_at(place: Place, velocity: vec3f, compression: f32) -> Contact {
  var contact = Contact(1.0, vec3f(), vec3f(), mat3x3f());
  for (var index = first_obstacle(place); index < obstacles.count; index++) {
    let gaps = gaps_to_obstacle(index, place);
    if (!may_be_within(index, gaps, 1.0)) {
      continue;
    }
    let radius = obstacles.solids[index].radius;
    let surface = nearest_surface(gaps, radius);
    var solid: Influence;
    if (radius > 0.0) {
      solid = sphere_influence(surface, radius);
    } else {
      solid = box_influence(gaps);
    }
    let n = surface.normal;
    var held = mat3x3f(n * n.x, n * n.y, n * n.z);
    if (fluid.no_slip != 0u) {
      held = mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
    }
    // Morris's term, with the velocity falling linearly to zero at the surface.
    let drag = 2.0 * fluid.wall_viscosity * length(solid.push) / (max(surface.distance, 0.1 * fluid.spacing) * fluid.reach);
    let share = select(contact.open, 0.0, lets_go(n, velocity, compression));
    let left = 1.0 - solid.fraction;
    contact.push = contact.push * left + solid.push * share;
    contact.weight = contact.weight * left + solid.weight * share;
    contact.drag = contact.drag * left + held * (drag * share);
    contact.open *= left;
  }
  contact.open = max(contact.open, 0.125); // The tip of a corner
  return contact;
}
