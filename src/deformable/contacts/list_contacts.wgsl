// Lists for each node the nearest pairs that may touch in the next interval: its own with faces, and half of its edges' with
// other edges. As in offset geometric contact (Chen et al. 2025), a surface is offset along its normal, so that what slides on it
// does not catch on the edges between its faces.
// Also binds: boxes, bvh, counts, crowd, frame, grown_times, joinings, leaves, materials, points, rest_points, rounds,
//   schedule, star_boxes, star_normals, stars, tears, time_step, traits, velocities
#include "deformable/age.wgsl"
#include "deformable/contacts/crowd.wgsl"
#include "deformable/contacts/listed.wgsl"

@dynamic var<uniform> intervals_done: vec4u; // Before the one that has just ended
var<table> shown_points;
var<table> later_points;
var<table> grips;
var<table, write> contact_nodes;
var<table, write> contact_frames;

const SQUARE_COSINE = 0.95;
// Of the thickness, which rims and creases keep from what does not face them.
const BLUNT_SHARE = 0.6;

struct Thickness {
  metres: f32,
  is_growing: bool,
}

// Neighbours in a surface are nearer than its thickness for good. Two that start too near each other part by degrees.
fn thickness_of(pair: Pair, shares: vec2f, is_one_piece: bool) -> Thickness {
  let weights = weights_for(pair, shares);
  let full = full_thickness_of(pair, weights);
  var corners = corners_in(rest_points, pair);
  if (is_one_piece) {
    return Thickness(min(full, 0.5 * length(corners * weights)), false);
  }
  let ages = vec2f(age_of(pair.nodes.x), age_of(pair.nodes.w));
  if (ages.x != ages.y) {
    corners += corners_in(joinings, pair);
  }
  let age = min(ages.x, ages.y) - time_step.dt + f32(intervals_done.x + 1u) * interval();
  let grown = length(corners * weights) + full * age / GROWING_TIME;
  return Thickness(min(full, grown), grown < full * (1.0 + interval() / GROWING_TIME));
}

struct Found {
  contact: Listed, // Its thickness is 0 if there is none
  distance: f32,
}

// Follows a pair until it faces the other, or comes close.
fn first_touch(pair: Pair, reach: f32, is_one_piece: bool) -> Found {
  let start = corners_in(shown_points, pair);
  let motion = corners_in(later_points, pair) - start;
  var time = 0.0;
  var distance = 0.0;
  for (var turn = 0u; turn < 4u; turn++) {
    let closest = closest_of(pair, start + time * motion);
    distance = select(distance, closest.distance, turn == 0u);
    let closing = max(-dot(closest.normal, motion * weights_for(pair, closest.shares)), 0.0);
    let least = closest.distance - closing * (1.0 - time);
    if (least > reach || closest.distance < TOUCHING * frame.unit) {
      break;
    }
    let kept = thickness_of(pair, closest.shares, is_one_piece);
    let thickness = kept.metres;
    let is_square = closest.is_inner || (!pair.is_edges && dot(closest.normal, closest.across) > SQUARE_COSINE);
    if (is_square || closest.distance < 1.2 * BLUNT_SHARE * thickness) {
      let normal = select(closest.normal, closest.across, is_square);
      return Found(Listed(pair, closest.shares, normal, is_square, select(BLUNT_SHARE, 1.0, is_square) * thickness, 0.0, vec3f(), false, kept.is_growing), distance);
    }
    if (least > 1.2 * BLUNT_SHARE * thickness) {
      break;
    }
    time += (closest.distance - BLUNT_SHARE * thickness) / closing;
  }
  return Found();
}

fn grip_of(node: u32, key: u32) -> u32 {
  for (var row = 0u; row < MAX_LISTED / 2u; row++) {
    let two = load_words(grips, slot_row(node, row));
    if (two.x == key || two.z == key || two.z == 0u) {
      return select(select(0u, two.w, two.z == key), two.y, two.x == key);
    }
  }
  return 0u;
}

// Each lane keeps the nearest of its own pairs. A team's lanes then rank theirs together.
const KEPT = max(MAX_LISTED / TEAM, 3u);
const NOTHING = 3e38;

var<workgroup> distances: array<f32, WORKGROUP_SIZE * KEPT>;
var<workgroup> crowd_size: u32;

alias Kept = array<vec4u, 2u * KEPT>; // The two rows of each

fn keep_nearest(kept: ptr<function, Kept>, place_in_crowd: u32, lane: u32) {
  let star = star_at(place_in_crowd);
  let sheath = sheath_of(star, load_floats(star_normals, star.node).xyz, shown_points, later_points);
  let own_reach = traits_of(star.node).radius + slack_of(star.node);
  var visit = visit_to(place_in_crowd, 0);
  var farthest = lane * KEPT;
  while (next_visited(&visit)) {
    let other = star_of(visit.walk.other);
    let reach = own_reach + traits_of(other.node).radius + slack_of(other.node);
    if (clearance_of(sheath, other, shown_points, later_points) > min(reach, distances[farthest])) {
      continue;
    }
    let has_edges = (star.node < other.node) == (((star.node ^ other.node) & 1u) == 0u);
    for (var each = lane % TEAM; each < select(1u, star.rays + 1u, has_edges) * other.rays; each += TEAM) {
      let pair = pair_of(star, star.rays - each / other.rays, other, each % other.rays);
      if (pair.nodes.x == NO_NODE) {
        continue;
      }
      var found = first_touch(pair, reach, star.material == other.material);
      if (found.contact.thickness == 0.0 || found.distance >= distances[farthest]) {
        continue;
      }
      found.contact.friction = materials[star.material].root_friction * materials[other.material].root_friction;
      found.contact.is_sudden = load_words(grips, slot_row(star.node, 0u)).x == 0u;
      distances[farthest] = found.distance;
      kept[2u * (farthest % KEPT)] = nodes_word(pair);
      kept[2u * (farthest % KEPT) + 1u] = frame_word(found.contact, grip_of(star.node, key_of(pair)));
      for (var place = lane * KEPT; place < (lane + 1u) * KEPT; place++) {
        farthest = select(farthest, place, distances[place] > distances[farthest]);
      }
    }
  }
}

fn write_in_order(kept: ptr<function, Kept>, node: u32, lane: u32) {
  let first = (lane - lane % TEAM) * KEPT;
  for (var own = lane * KEPT; own < (lane + 1u) * KEPT; own++) {
    var rank = 0u;
    for (var other = first; other < first + TEAM * KEPT; other++) {
      rank += u32(distances[other] < distances[own] || (distances[other] == distances[own] && other < own));
    }
    if (rank < MAX_LISTED) {
      store_words(contact_nodes, slot_row(node, rank), select(kept[2u * (own % KEPT)], vec4u(), distances[own] == NOTHING));
      store_words(contact_frames, slot_row(node, rank), select(kept[2u * (own % KEPT) + 1u], vec4u(), distances[own] == NOTHING));
    }
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  if (lane == 0u) {
    crowd_size = select(atomicLoad(&rounds.crowd), 0u, time_step.dt == 0.0);
  }
  let size = workgroupUniformLoad(&crowd_size);
  let turns = turns_of(group, 0u);
  var kept = Kept();
  for (var first = turns.x; first < size; first += turns.y) {
    let place = first + lane / TEAM;
    for (var own = 0u; own < KEPT; own++) {
      distances[lane * KEPT + own] = NOTHING;
    }
    if (place < size) {
      keep_nearest(&kept, place, lane);
    }
    workgroupBarrier(); // Every lane has its own.
    if (place < size) {
      write_in_order(&kept, star_at(place).node, lane);
    }
    workgroupBarrier(); // Every lane has read the others'.
  }
}
