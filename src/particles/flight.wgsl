// A particle's path through one step: dv/dt = push - drag v, solved exactly, with bounces.
// Points are in cell widths.
#include "geometry/obstacles.wgsl"
#include "particles/record.wgsl"
#if SHAPES
#include "particles/collision.wgsl"
#end

var<uniform> species: Species;

struct Flight {
  shift: vec3f,
  velocity: vec3f,
  sunk: bool,
}

fn fly_freely(velocity: vec3f, push: vec3f, seconds: f32) -> Flight {
  // (1 - e^-x) / x and (e^-x - 1 + x) / x^2, by their series where they would cancel.
  let x = species.drag * seconds;
  var lag = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x / 720.0)));
  var gain = 1.0 - x * lag;
  if (x > 0.2) {
    gain = (1.0 - exp(-x)) / x;
    lag = (1.0 - gain) / x;
  }
  let change = seconds * (push - species.drag * velocity);
  return Flight((velocity + lag * change) * (seconds / arena.cell_width), velocity + gain * change, false);
}

fn to_place(point: vec3f) -> Place {
  return Place(vec3i(), point / grid.stretch);
}

struct Hit {
  share: f32, // Of the shift; above 1 for none
  surface: Surface,
  velocity: vec3f, // Of the surface
}

fn first_hit(point: vec3f, shift: vec3f, seconds: f32) -> Hit {
  var hit = Hit(2.0, Surface(), vec3f());
  let room = select(point - arena.wall_low, arena.wall_high - point, shift > vec3f());
  let blocked = (abs(shift) > room) & (shift != vec3f());
  if (any(blocked)) {
    let shares = select(vec3f(2.0), max(room, vec3f()) / max(abs(shift), vec3f(1e-30)), blocked);
    let share = min(shares.x, min(shares.y, shares.z));
    let first = vec3(shares.x == share, shares.x != share && shares.y == share, all(shares.xy != vec2f(share)));
    hit = Hit(share, Surface(arena.skin, select(vec3f(), -sign(shift), first)), vec3f());
  }
#if SOLIDS
  for (var index = obstacles.wall_count; index < obstacles.count; index++) {
    let gaps = gaps_to_obstacle(index, to_place(point));
    let radius = obstacles.solids[index].radius;
    let box_skin = select(arena.skin, 0.0, radius > 0.0);
    let span = span_along(Gaps(gaps.below - box_skin, gaps.above - box_skin), radius + (arena.skin - box_skin), nonzero(shift));
    let share = max(span.x, 0.0);
    if (share <= min(span.y, 1.0) && share < hit.share) {
      // A ray that does not approach the nearest point of a convex solid never meets it.
      let surface = nearest_surface(Gaps(gaps.below - share * shift, gaps.above + share * shift), radius);
      if (dot(shift, surface.normal) < -1e-6 * length(shift)) {
        let belt = obstacles.solids[index].velocity;
        hit = Hit(share, surface, belt - dot(belt, surface.normal) * surface.normal);
      }
    }
  }
#end
#if SHAPES
  var near = shapes_near(solid_point(point), length(shift) * arena.cell_width + 2.0 * shape_skin(), frame.first_wall);
  while (next_shape(&near)) {
    let shape = near.shape;
    if (has_role(shape, WET)) {
      let other = hit_on_shape(shape, point, shift, seconds);
      if (other.share < hit.share) {
        hit = other;
      }
    }
  }
#end
  return hit;
}

// Coulomb's friction, for a change of speed along the normal.
fn rubbed(sliding: vec3f, impulse: f32) -> vec3f {
  return sliding * max(1.0 - species.friction * impulse / max(length(sliding), 1e-18), 0.0);
}

// Between two hits the path is taken to be straight. What is left of the step after eight is dropped.
fn fly(point: vec3f, velocity: vec3f, full_push: vec3f, full_seconds: f32) -> Flight {
  var leg = fly_freely(velocity, full_push, full_seconds);
  if (!SOLIDS && !SHAPES && all((point + leg.shift >= arena.wall_low) & (point + leg.shift <= arena.wall_high))) {
    return leg;
  }
  var flight = Flight(vec3f(), velocity, false);
  var push = full_push;
  var seconds = full_seconds;
  for (var hits = 0; hits < 8; hits++) {
    let hit = first_hit(point + flight.shift, leg.shift, seconds);
    let share = min(hit.share, 1.0);
#if SOLIDS
    flight.sunk |= meets_sink(to_place(point + flight.shift), share * leg.shift);
#end
    flight.shift += share * leg.shift;
    flight.velocity += share * (leg.velocity - flight.velocity);
    if (hit.share > 1.0) {
      break;
    }
    let normal = hit.surface.normal;
    flight.shift += normal * max(0.5 * arena.skin - hit.surface.distance, 0.0);
    seconds *= 1.0 - share;
    flight.velocity -= hit.velocity;
    let approach = -dot(flight.velocity, normal);
    let sliding = flight.velocity + approach * normal;
    let rebound = species.restitution * max(approach, 0.0);
    let pressing = max(-dot(push, normal), 0.0);
    if (approach > 0.0 && rebound > pressing * seconds) {
      flight.velocity = rubbed(sliding, approach + rebound) + rebound * normal;
    } else {
      // It would be back within the step, so it stays in contact, and friction is a steady force.
      flight.velocity = rubbed(sliding, max(approach, 0.0));
      push += pressing * normal;
      let unhindered = flight.velocity + seconds * push;
      push += (rubbed(unhindered, pressing * seconds) - unhindered) / max(seconds, 1e-18);
    }
    flight.velocity += hit.velocity;
    leg = fly_freely(flight.velocity, push, seconds);
  }
#if SHAPES
  flight.sunk |= is_in_mesh_sink(point + flight.shift);
#end
  return flight;
}
