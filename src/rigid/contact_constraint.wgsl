// Solves a manifold: its points push, with Coulomb's friction and Newton's restitution. Their arms stay as the step began.
#include "rigid/manifold.wgsl"
#include "rigid/mover.wgsl"

var<table> kept;
// On a, for each point, with the speed of an impact in this substep. Then the torque of rolling friction.
var<storage, read_write> forces: array<array<vec4f, FORCE_ROWS>>;

struct ContactPoint {
  arm: vec3f,
  normal: vec3f,
  gap: f32,
  rise: f32,              // m/s, of b's surface
  inverse_masses: vec2f,  // Along the normal, and the greatest across it
  impulse: vec3f,
  impact: f32,            // m/s; below 0 if there is one
}

struct Pair {
  a: Mover,
  b: Mover,
  offset: vec3f,  // From a's position to b's
  surface: vec3f,
}

fn velocity_at(pair: Pair, point: ContactPoint) -> vec3f {
  return pair.a.velocity + cross(pair.a.spin, point.arm) - pair.b.velocity - cross(pair.b.spin, point.arm - pair.offset) - pair.surface - point.rise * point.normal;
}

// The speed along `response` that a unit impulse along `direction` gives.
fn mobility(pair: Pair, arm: vec3f, direction: vec3f, response: vec3f) -> f32 {
  return (pair.a.inverse_mass + pair.b.inverse_mass) * dot(direction, response) + dot(cross(arm, response), pair.a.inverse_inertia * cross(arm, direction)) +
         dot(cross(arm - pair.offset, response), pair.b.inverse_inertia * cross(arm - pair.offset, direction));
}

fn contact_point(pair: Pair, manifold: u32, index: u32, sweep: Sweep) -> ContactPoint {
  let place = load_floats(kept, MANIFOLD_ROWS * manifold + POINT_ROW + 2u * index);
  let facing = load_floats(kept, MANIFOLD_ROWS * manifold + POINT_ROW + 2u * index + 1u);
  let arm = place.xyz;
  let normal = facing.xyz;
  let moved = pair.a.shift + cross(pair.a.turn, arm) - pair.b.shift - cross(pair.b.turn, arm - pair.offset);
  // One mass for all directions across the normal makes the friction oppose the slip exactly.
  let one = normalize(select(vec3f(normal.z, 0.0, -normal.x), vec3f(0.0, normal.z, -normal.y), abs(normal.y) > 0.7));
  let two = cross(normal, one);
  let across = max(mobility(pair, arm, one, one), mobility(pair, arm, two, two)) + abs(mobility(pair, arm, one, two));
  let force = forces[manifold][index];
  var point = ContactPoint(arm, normal, place.w + dot(moved, normal) - facing.w * sweep.elapsed, facing.w,
                           vec2f(mobility(pair, arm, normal, normal), across), force.xyz * sweep.h, force.w);
  if (!sweep.relaxes) {
    let speed = dot(velocity_at(pair, point), normal);
    point.impact = select(0.0, speed, speed < -settings.impact_speed && all(force.xyz == vec3f()));
  }
  return point;
}

fn set_impulse(pair: ptr<function, Pair>, point: ptr<function, ContactPoint>, impulse: vec3f) {
  let change = impulse - point.impulse;
  point.impulse = impulse;
  pair.a.velocity += pair.a.inverse_mass * change;
  pair.a.spin += pair.a.inverse_inertia * cross(point.arm, change);
  pair.b.velocity -= pair.b.inverse_mass * change;
  pair.b.spin -= pair.b.inverse_inertia * cross(point.arm - pair.offset, change);
}

fn solve_normal(pair: ptr<function, Pair>, point: ptr<function, ContactPoint>, sweep: Sweep, softness: Softness, restitution: f32) {
  let old = dot(point.impulse, point.normal);
  let rebound = select(0.0, restitution * point.impact, sweep.relaxes);
  let pushed = pushing_impulse(sweep, softness, old, select(point.gap, 0.0, rebound < 0.0), dot(velocity_at(*pair, *point), point.normal) + rebound,
                               point.inverse_masses.x, settings.push_speed);
  set_impulse(pair, point, select(point.impulse + (pushed - old) * point.normal, vec3f(), pushed == 0.0));
}

fn at_most(vector: vec3f, limit: f32) -> vec3f {
  let size = length(vector);
  return vector * select(1.0, limit / max(size, 1e-30), size > limit);
}

fn solve_friction(pair: ptr<function, Pair>, point: ptr<function, ContactPoint>, friction: f32) {
  let pushed = dot(point.impulse, point.normal);
  let wanted = (point.impulse - velocity_at(*pair, *point) / point.inverse_masses.y) * frame.axes;
  set_impulse(pair, point, pushed * point.normal + at_most(wanted - dot(wanted, point.normal) * point.normal, max(friction * pushed, 0.0)));
}

fn solve_rolling(pair: ptr<function, Pair>, manifold: u32, h: f32, limit: f32) {
  let inverse = pair.a.inverse_inertia + pair.b.inverse_inertia;
  let bounds = vec3f(1.0) * mat3x3f(abs(inverse[0]), abs(inverse[1]), abs(inverse[2]));
  let old = forces[manifold][POINTS].xyz * h;
  let moment = at_most(old - (pair.a.spin - pair.b.spin) / max(bounds.x, max(bounds.y, bounds.z)), limit);
  pair.a.spin += pair.a.inverse_inertia * (moment - old);
  pair.b.spin -= pair.b.inverse_inertia * (moment - old);
  forces[manifold][POINTS] = vec4f(moment / h, 0.0);
}

fn solve_manifold(manifold: u32, sweep: Sweep) {
  const DAMPING_RATIO = 10.0;
  const ROUNDS_IN_AN_IMPACT = 6u; // One would leave a box that lands flat with a spin
  let header = header_in(kept, manifold);
  let offset = load_floats(kept, MANIFOLD_ROWS * manifold + 1u);
  let surface = load_floats(kept, MANIFOLD_ROWS * manifold + 2u);
  var pair = Pair(mover_of(header.a, sweep), mover_of(header.b, sweep), offset.xyz, surface.xyz);
  var points = array<ContactPoint, POINTS>();
  var rounds = 1u;
  var least_parting = 1e30; // m/s, of the points that are pressed
#for k POINTS
  if (k < header.count) {
    points[k] = contact_point(pair, manifold, k, sweep);
    let speed = dot(velocity_at(pair, points[k]), points[k].normal);
    let is_pressed = any(points[k].impulse != vec3f());
    least_parting = select(least_parting, min(least_parting, speed), is_pressed);
    if ((is_pressed && (abs(speed) > settings.impact_speed || points[k].impact < 0.0)) || max(points[k].gap, 0.0) + sweep.h * (speed + settings.impact_speed) < 0.0) {
      rounds = ROUNDS_IN_AN_IMPACT;
    }
  }
#end
  let softness = softness_of(sweep, DAMPING_RATIO);
  for (var round = 0u; round < rounds; round++) {
#for k POINTS
    if (k < header.count) {
      var point = points[k];
      solve_normal(&pair, &point, sweep, softness, offset.w);
      points[k] = point;
    }
#end
#for k POINTS
    if (k < header.count) {
      var point = points[k];
      solve_friction(&pair, &point, header.friction);
      points[k] = point;
    }
#end
  }
  // It takes several substeps to stop a heavy body through a light one. The force that has built up by then would throw it back.
  let recoils = sweep.relaxes && !sweep.is_shared && least_parting > settings.impact_speed && least_parting < 1e30;
  var pushed = 0.0;
  var impulse = vec3f();
  var moment = vec3f();
#for k POINTS
  if (k < header.count) {
    // Only a point that the first sweep has stopped may bounce in the second.
    let own = dot(points[k].impulse, points[k].normal);
    forces[manifold][k] = vec4f(select(points[k].impulse / sweep.h, vec3f(), recoils), select(0.0, points[k].impact, own > 0.0 && !sweep.relaxes));
    pushed += own;
    impulse += points[k].impulse;
    moment += cross(points[k].arm, points[k].impulse);
  }
#end
  if (recoils) {
    forget(header.a, pair.a, impulse, moment);
    forget(header.b, pair.b, -impulse, cross(pair.offset, impulse) - moment);
  }
  if (surface.w > 0.0) {
    solve_rolling(&pair, manifold, sweep.h, surface.w * max(pushed, 0.0));
  }
  keep_mover(header.a, sweep, pair.a);
  keep_mover(header.b, sweep, pair.b);
}
