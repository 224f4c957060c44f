// What acts on a rope's nodes and in its segments, as impulses over a substep that are linear in the new velocities.
#include "rigid/joint_constraint.wgsl"
#include "rigid/rope_node.wgsl"

var<table> fluid_loads;

struct Rope {
  first: u32,     // Node
  segments: u32,
  stiffness: f32, // N/m, of a segment
  length: f32,    // m, likewise
  mass: f32,      // kg, likewise
  diameter: f32,
  drag_coefficient: f32,
  damping: f32,
  friction: f32,  // The root of its coefficient
  lead: f32,      // s; a segment pulls as it would so much later
}

fn rope_at(index: u32) -> Rope {
  let nodes = load_words(joints, JOINT_ROWS * index + 3u);
  let segment = load_floats(joints, JOINT_ROWS * index + 4u);
  let surface = load_floats(joints, JOINT_ROWS * index + 5u);
  return Rope(nodes.x, nodes.y, segment.x, segment.y, segment.z, segment.w, surface.x, surface.y, surface.z, 0.0);
}

// The impulse at the old velocity, and how much it falls with a change of that.
struct Linear {
  impulse: vec3f,
  slope: mat3x3f,
}

fn along_and_across(direction: vec3f, along: f32, across: f32) -> mat3x3f {
  return diagonal_matrix(vec3f(across)) + mat3x3f(direction * direction.x, direction * direction.y, direction * direction.z) * (along - across);
}

// Inertia, weight and damping, and Morison's forces: buoyancy, an added mass, and drag that is 2% along the rope of what it is
// across. `share` is of a segment, and `bulk` is the velocity that the node would have if the rope kept its shape.
fn free_motion(rope: Rope, index: u32, node: RopeNode, direction: vec3f, share: f32, bulk: vec3f, h: f32) -> Linear {
  const AIR_DENSITY = 1.2;
  let sample = load_floats(fluid_loads, select(0u, water_row_of(index), frame.particle_mass > 0.0));
  let wetness = saturate(sample.w);
  let slip = sample.xyz / max(sample.w, 1e-3) * saturate(1e3 * wetness) - node.velocity;
  let displaced = wetness * settings.water_density * 0.25 * 3.14159265 * rope.diameter * rope.diameter * rope.length;
  let lengthwise = dot(slip, direction);
  let resistance = 0.5 * mix(AIR_DENSITY, settings.water_density, wetness) * rope.drag_coefficient * rope.diameter * rope.length;
  let drag = along_and_across(direction, 0.02 * abs(lengthwise), length(slip - lengthwise * direction)) * (h * resistance);
  let settled_gravity = select(frame.gravity, vec3f(), frame.period > vec3i());
  let damping = h * rope.damping * rope.mass;
  return Linear(share * (h * (rope.mass * frame.gravity - displaced * settled_gravity) + drag * slip + damping * (bulk - node.velocity)),
                (along_and_across(direction, rope.mass + damping, rope.mass + damping + displaced) + drag) * share);
}

// The push of the bed is x - y dv along its normal, where that is above 0. It is stiff beside the node's mass and tension.
fn bed_push(rope: Rope, node: RopeNode, h: f32) -> vec2f {
  let gap = node.gap - 0.5 * rope.diameter;
  let least_speed = select(min(-0.2 * gap / h, settings.push_speed), -gap / h, gap > 0.0);
  let stiffness = 100.0 * (rope.mass + h * h * max(node.tension, 0.0) / rope.length);
  return stiffness * vec2f(least_speed - dot(node.velocity - node.ground, node.normal), 1.0) * f32(any(node.normal != vec3f()));
}

// Coulomb's friction is a drag that is fitted to the last speed.
fn bed_contact(rope: Rope, node: RopeNode, h: f32) -> Linear {
  let push = bed_push(rope, node, h);
  let relative = node.velocity - node.ground;
  let sliding = relative - dot(relative, node.normal) * node.normal;
  let drag = rope.friction * node.friction * h * max(node.pressing, 0.0) / max(length(sliding), 0.02 * settings.sticking_speed);
  return Linear(push.x * node.normal - drag * sliding, along_and_across(node.normal, push.y, drag));
}

struct Segment {
  direction: vec3f,
  stretch: f32, // m, after the lead
  parting: vec3f,
  length: f32,
}

fn segment_between(rope: Rope, start: RopeNode, end: RopeNode) -> Segment {
  let way = vec3f(nearest_image(end.position - start.position)) * frame.unit;
  let direction = way / max(length(way), 1e-3 * rope.length);
  let parting = end.velocity - start.velocity;
  return Segment(direction, length(way) - rope.length + rope.lead * dot(parting, direction), parting, max(length(way), rope.length));
}

// On the node before it. Without the stiffness that tension gives across it, a light rope under a heavy load would shake
// (Tournier et al. 2015).
fn pull_of(rope: Rope, segment: Segment, tension: f32, h: f32) -> Linear {
  let across = h * h * max(tension, 0.0) / segment.length;
  let turning = segment.parting - dot(segment.parting, segment.direction) * segment.direction;
  return Linear(h * rope.stiffness * segment.stretch * segment.direction + across * turning,
                along_and_across(segment.direction, h * rope.lead * rope.stiffness, across));
}
