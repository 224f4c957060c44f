// One round of the continuous test; see "deformable/contacts/zones.wgsl". The nodes of a pair that fails, and their leaders, are
// sent the first of those leaders. After the first round, only stars that have a node in a zone can fail.
// Also binds: boxes, bvh, counts, crowd, frame, inbox, leaves, materials, points, rest_points, rounds, schedule, span,
//   star_boxes, star_normals, stars, tears, time_step, traits, velocities
#include "deformable/contacts/crowd.wgsl"
#include "deformable/contacts/inbox.wgsl"

@dynamic var<uniform> rounds_done: vec4u;
var<table> starts;
var<table> ends;

const CLOSEST_SHARE = 0.02; // Of a node's radius

// Conservative advancement (Mirtich 1996). The pair goes on until the plane between its closest points would be reached,
// and then that plane is found anew.
fn stays_apart(pair: Pair, closest_allowed: f32) -> bool {
  let before = offsets_in(starts, pair);
  let after = offsets_in(ends, pair);
  let start = frame.unit * mat4x3f(vec3f(), vec3f(before[0]), vec3f(before[1]), vec3f(before[2]));
  let motion = frame.unit * mat4x3f(vec3f(), vec3f(after[0] - before[0]), vec3f(after[1] - before[1]), vec3f(after[2] - before[2]));
  var time = 0.0;
  var least = 0.0;
  for (var turn = 0u; turn < 16u; turn++) {
    let corners = start + time * motion;
    let closest = closest_of(pair, corners);
    if (turn == 0u) {
      if (closest.distance < TOUCHING * frame.unit) {
        return true;
      }
      least = max(min(0.5 * closest.distance, closest_allowed), 2.0 * TOUCHING * frame.unit);
    }
    let heights = closest.normal * corners;
    let rises = closest.normal * motion;
    let gaps = select(heights.xxxx - heights.yzww, heights.xxyy - heights.zwzw, pair.is_edges);
    let closing = select(rises.yzww - rises.xxxx, rises.zwzw - rises.xxyy, pair.is_edges);
    let times = select(vec4f(2.0), (gaps - least) / max(closing, vec4f(1e-30)), closing > vec4f());
    let wait = min(min(times.x, times.y), min(times.z, times.w));
    let is_at_rest = all(abs(motion[1]) + abs(motion[2]) + abs(motion[3]) == vec3f());
    if (is_at_rest || (all(gaps > vec4f()) && time + wait >= 1.0)) {
      return true;
    }
    if (any(gaps <= vec4f()) || wait < 1e-3) {
      return false;
    }
    time += 0.9 * wait;
  }
  return false;
}

fn join(pair: Pair) {
  var leaders = vec4u();
#for corner ROW_WORDS
  leaders[corner] = leader_in(pair.nodes[corner], load_ints(ends, pair.nodes[corner]).w);
#end
  let first = min(min(leaders.x, leaders.y), min(leaders.z, leaders.w));
  for (var each = 0u; each < 8u; each++) {
    let node = select(pair.nodes, leaders, each >= 4u)[each % 4u];
    if (is_in_window(node)) {
      atomicMax(&inbox[node - span.z][0], i32(counts.paired_end - first));
    }
  }
  atomicOr(&rounds.failures, 1u << rounds_done.x);
}

fn test_star(star: Star, member: u32) {
  let straying = i32(atomicLoad(&rounds.straying));
  let is_moved = is_in_zone(star, ends);
  if (rounds_done.x > 0u && !is_moved) {
    return;
  }
  var walk = walk_round(star, select(0, 2 * straying, is_moved));
  let closest_allowed = max(CLOSEST_SHARE * traits_of(star.node).radius, 2.0 * TOUCHING * frame.unit);
  let sheath = sheath_of(star, load_floats(star_normals, star.node).xyz, starts, ends);
  while (next_star(&walk)) {
    if (walk.other < star.node && !is_moved) {
      continue;
    }
    let other = star_of(walk.other);
    // A soft body may be turned inside out, and must be free to recover.
    if ((star.node >= counts.cloth_end && other.material == star.material) || clearance_of(sheath, other, starts, ends) > closest_allowed) {
      continue;
    }
    for (var each = member; each < (star.rays + 1u) * (other.rays + 1u); each += TEAM) {
      let pair = pair_of(star, each % (star.rays + 1u), other, each / (star.rays + 1u));
      if (pair.nodes.x == NO_NODE) {
        continue;
      }
      if (!stays_apart(pair, closest_allowed)) {
        join(pair);
      }
    }
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  if (time_step.dt == 0.0 || (rounds_done.x > 0u && !has_failed(rounds_done.x - 1u))) {
    return;
  }
  let turns = turns_of(group, lane);
  for (var place = turns.x; place < atomicLoad(&rounds.crowd); place += turns.y) {
    test_star(star_of(load_words(crowd, place).x), lane % TEAM);
  }
}
