// Contact between nodes: a spring, a dashpot and friction, as stiff as the substep allows. A node shares its mass
// among its contacts, so that a pile is as stable as one pair.
#include "deformable/nodes.wgsl"

var<table> headers;
var<table> pairs; // Twice a node and its closeness; see "deformable/find_pairs.wgsl"

const CONTACT_SPRING = 0.5;
const CONTACT_DASHPOT = 0.5;

// A force, and in w 1 if the two meet.
fn pair_force(pair: vec2u, here: vec4i, moving: vec4f, header: vec4u) -> vec4f {
  let there = load_ints(points, pair.x);
  let apart = metres_between(there.xyz, here.xyz);
  let reach = unpack2x16unorm(pair.y).x * (bitcast<f32>(here.w) + bitcast<f32>(there.w));
  if (dot(apart, apart) >= reach * reach) {
    return vec4f();
  }
  let other_header = load_words(headers, pair.x);
  let other = load_floats(velocities, pair.x);
  // Both must know of the pair.
  if (pair.y >= other_header.z || pair.y >= header.z || moving.w + other.w == 0.0) {
    return vec4f();
  }
  let distance = length(apart);
  let normal = apart / max(distance, 1e-20);
  let relative = moving.xyz - other.xyz;
  let parting = dot(relative, normal);
  let push = max(CONTACT_SPRING * (reach - distance) / schedule.substep - CONTACT_DASHPOT * parting, 0.0);
  let sliding = relative - parting * normal;
  let friction = materials[header.w].root_friction * materials[other_header.w].root_friction;
  let drag = min(CONTACT_DASHPOT, friction * push / max(length(sliding), 1e-20));
  return vec4f((push * normal - drag * sliding) / (schedule.substep * (moving.w + other.w)), 1.0);
}

// With the number of nodes that it meets in w.
fn force_of_pairs(node: u32, here: vec4i, moving: vec4f, header: vec4u) -> vec4f {
  var force = vec4f();
  let count = pairs_in(header.y);
  for (var slot = 0u; 2u * slot < count; slot++) {
    let two = load_words(pairs, slot * counts.surface_end + node);
    force += pair_force(two.xy, here, moving, header);
    if (2u * slot + 1u < count) {
      force += pair_force(two.zw, here, moving, header);
    }
  }
  return force;
}
