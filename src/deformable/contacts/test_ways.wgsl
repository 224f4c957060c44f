// One round of the continuous test; see "deformable/contacts/zones.wgsl". The nodes of a pair that fails are sent a nudge, or
// they and their leaders are sent the first of those leaders. After the first round, only stars that either has moved can fail.
// Also binds: boxes, bvh, counts, crowd, frame, inbox, joinings, leaves, materials, points, rest_points, rounds,
//   schedule, span, star_boxes, star_normals, stars, tears, time_step, traits, velocities
#include "deformable/contacts/crowd.wgsl"
#include "deformable/contacts/inbox.wgsl"
#include "deformable/contacts/nudge.wgsl"

@dynamic var<uniform> rounds_done: vec4u;
var<table> starts;
var<table> ends;

// Of a node's radius: how near a pair may come, and how far apart a nudge leaves it.
const CLOSEST_SHARE = 0.02;
const NUDGED_SHARE = 0.25;

// Where a pair came too near.
struct Meeting {
  normal: vec3f,
  first_gap: f32, // m, between its closest points at the start
  last_gap: f32,  // m, along the normal at the end, between the points that met
}

// Conservative advancement (Mirtich 1996). The pair goes on until the plane between its closest points would be reached,
// and then that plane is found anew.
fn stays_apart(pair: Pair, closest_allowed: f32, meeting: ptr<function, Meeting>) -> bool {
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
      meeting.first_gap = closest.distance;
    }
    meeting.normal = closest.normal;
    meeting.last_gap = dot(closest.normal, (start + motion) * weights_for(pair, closest.shares));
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

// Each side takes half, unless only one has a pin.
fn nudge(pair: Pair, meeting: Meeting) {
  let gap = max(min(2.0 * meeting.first_gap, NUDGED_SHARE * traits_of(pair.nodes.x).radius), 4.0 * TOUCHING * frame.unit);
  let is_first = vec4(true, pair.is_edges, false, false);
  var is_free = vec4<bool>();
#for corner ROW_WORDS
  is_free[corner] = load_floats(velocities, pair.nodes[corner]).w > 0.0;
#end
  let first_share = 0.5 + 0.5 * (f32(all(is_free | !is_first)) - f32(all(is_free | is_first)));
  let sizes = max(gap - meeting.last_gap, 0.0) * select(vec4f(1.0 - first_share), vec4f(first_share), is_first);
  for (var corner = 0u; corner < 4u; corner++) {
    if (is_in_window(pair.nodes[corner])) {
      atomicMax(&inbox[pair.nodes[corner] - span.z][1], nudge_word(select(-meeting.normal, meeting.normal, is_first[corner]), sizes[corner]));
    }
  }
}

fn part_or_join(pair: Pair, meeting: Meeting) {
  atomicOr(&rounds.failures, 1u << rounds_done.x);
  var leaders = vec4u();
  var zones = vec4i();
#for corner ROW_WORDS
  zones[corner] = load_ints(ends, pair.nodes[corner]).w;
  leaders[corner] = leader_in(pair.nodes[corner], zones[corner]);
#end
  if (rounds_done.x < NUDGING_ROUNDS && all(zones <= vec4i())) {
    nudge(pair, meeting);
    return;
  }
  let first = min(min(leaders.x, leaders.y), min(leaders.z, leaders.w));
  for (var each = 0u; each < 8u; each++) {
    let node = select(pair.nodes, leaders, each >= 4u)[each % 4u];
    if (is_in_window(node)) {
      atomicMax(&inbox[node - span.z][0], i32(counts.paired_end - first));
    }
  }
}

fn test_star(place: u32, member: u32) {
  let star = star_at(place);
  let straying = i32(atomicLoad(&rounds.straying));
  let is_moved = is_diverted(star, ends);
  if (rounds_done.x > 0u && !is_moved) {
    return;
  }
  var visit = visit_to(place, select(0, 2 * straying, is_moved));
  let closest_allowed = max(CLOSEST_SHARE * traits_of(star.node).radius, 2.0 * TOUCHING * frame.unit);
  let sheath = sheath_of(star, load_floats(star_normals, star.node).xyz, starts, ends);
  while (next_visited(&visit)) {
    if (visit.walk.other < star.node && !is_moved) {
      continue;
    }
    let other = star_of(visit.walk.other);
    // A soft body may be turned inside out, and must be free to recover.
    if ((star.node >= counts.cloth_end && other.material == star.material) || clearance_of(sheath, other, starts, ends) > closest_allowed) {
      continue;
    }
    for (var each = member; each < (star.rays + 1u) * (other.rays + 1u); each += TEAM) {
      let pair = pair_of(star, each % (star.rays + 1u), other, each / (star.rays + 1u));
      if (pair.nodes.x == NO_NODE) {
        continue;
      }
      var meeting = Meeting();
      if (!stays_apart(pair, closest_allowed, &meeting)) {
        part_or_join(pair, meeting);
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
    test_star(place, lane % TEAM);
  }
}
