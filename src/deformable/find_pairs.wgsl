// Lists the nodes that each may meet before the next search, or the closest of them if there are too many.
//
// A pair's closeness is one word, the same from both sides: above, its distance as a share of where it comes in
// range; below, the distance at which it touches, as a share of the two radii.
// Also binds: counts, frame, intervals_done, materials, points, schedule, time_step, velocities
#include "deformable/search_period.wgsl"
#include "collision/bvh.wgsl"

var<uniform> bvh: Bvh;
var<uniform> fault: FaultView;
var<table> predicted_points;
var<table> rest_points; // With the material
var<table> leaves;
var<table> boxes;
var<table, write> pairs;
var<table, write> pair_tallies; // The count, the closeness of the closest that was left out, and `intervals_done`

// Neighbours in one object may come this much closer than they are at rest.
const CRUSH = 0.6;

// The two are apart, since Direct3D cannot write to an array in a struct by an index that varies.
alias Pairs = array<vec2u, MAX_PAIRS>;
struct PairTally {
  count: u32,
  left_out: u32, // The closeness of the closest that did not fit
}

fn keep(found: ptr<function, Pairs>, tally: ptr<function, PairTally>, pair: vec2u) {
  if (tally.count < MAX_PAIRS) {
    found[tally.count] = pair;
    tally.count++;
    return;
  }
  var farthest = 0u;
  for (var slot = 1u; slot < MAX_PAIRS; slot++) {
    farthest = select(farthest, slot, found[slot].y > found[farthest].y);
  }
  tally.left_out = min(tally.left_out, max(pair.y, found[farthest].y));
  if (pair.y < found[farthest].y) {
    found[farthest] = pair;
  }
}

fn consider(found: ptr<function, Pairs>, tally: ptr<function, PairTally>, other: u32, predicted: vec4i, rest: vec4i) {
  let there = load_ints(predicted_points, other);
  let apart = vec3f(there.xyz - predicted.xyz);
  let search_radius = f32(there.w + predicted.w);
  if (dot(apart, apart) >= search_radius * search_radius) {
    return;
  }
  let other_rest = load_ints(rest_points, other);
  let is_own = other_rest.w == rest.w;
  if (is_own && materials[rest.w].meets_itself == 0u) {
    return;
  }
  let share = min(1.0, select(1.0, CRUSH, is_own) * PAIR_MARGIN * length(vec3f(other_rest.xyz - rest.xyz)) / search_radius);
  let distance = length(apart);
  if (distance < share * search_radius) {
    keep(found, tally, vec2u(other, pack2x16unorm(vec2f(share, 0.99 * distance / (share * search_radius)))));
  }
}

fn is_in_range(branch: u32, predicted: vec4i, oldest: i32) -> bool {
  let row = box_row(bvh, branch);
  let low = load_ints(boxes, row);
  let high = load_ints(boxes, row + 1u);
  let gaps = vec3f(max(max(low.xyz - predicted.xyz, predicted.xyz - high.xyz), vec3i()));
  let search_radius = f32(high.w + predicted.w);
  return dot(gaps, gaps) < 1.001 * search_radius * search_radius && low.w <= oldest;
}

// The first from `start` on. With a loop of its own, lanes that walk apart meet again for the work on a leaf.
fn leaf_in_range(start: u32, predicted: vec4i, oldest: i32) -> u32 {
  var branch = start;
  while (is_in_bvh(bvh, branch)) {
    let is_near = is_in_range(branch, predicted, oldest);
    if (is_near && is_leaf(bvh, branch)) {
      break;
    }
    branch = select(node_after(branch), 4u * branch, is_near);
  }
  return branch;
}

// The list is its own, so that only nodes which search pay for clearing it.
fn search(node: u32, predicted: vec4i) {
  var found = Pairs();
  var tally = PairTally(0u, 0xFFFFFFFFu);
  let rest = load_ints(rest_points, node);
  var branch = leaf_in_range(ROOT, predicted, OLDEST_STAMP);
  while (is_in_bvh(bvh, branch)) {
    let range = faces_of(bvh, branch);
    for (var leaf = range.x; leaf < range.y; leaf++) {
      consider(&found, &tally, load_words(leaves, leaf).x, predicted, rest);
    }
    branch = leaf_in_range(node_after(branch), predicted, OLDEST_STAMP);
  }
  for (var slot = 0u; 2u * slot < tally.count; slot++) {
    store_words(pairs, slot * counts.surface_end + node, vec4u(found[2u * slot], found[2u * slot + 1u]));
  }
  store_words(pair_tallies, node, vec4u(tally.count, tally.left_out, intervals_done.x, 0u));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let item = first_item(group) + lane;
  // After a blow-up all nodes may lie in one place.
  if (time_step.dt == 0.0 || item >= counts.surface_end || fault.time != 0u) {
    return;
  }
  let node = load_words(leaves, item).x;
  let predicted = load_ints(predicted_points, node);
  // The old list holds until a predicted point in range is renewed.
  if ((predicted.w & OLDEST_STAMP) != stamp()) {
    if (!is_in_bvh(bvh, leaf_in_range(ROOT, predicted, stamp()))) {
      return;
    }
  }
  search(node, predicted);
}
