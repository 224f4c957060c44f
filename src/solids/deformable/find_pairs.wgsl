// Lists the nodes that each may meet before the next search, or the closest of them if there are too many.
//
// A pair's closeness is one word, the same from both sides: above, its distance as a share of where it comes in
// sight; below, the distance at which it touches, as a share of the two radii.
#include "solids/deformable/stride.wgsl"
#include "solids/tree.wgsl"

var<uniform> tree: Tree;
var<uniform> fault: FaultView;
var<table> middles;
var<table> rests; // With the material
var<table> leaves;
var<table> boxes;
var<table, write> pairs;
var<table, write> pair_tallies; // The count, the closeness of the closest that was left out, and `intervals_done`

// Neighbours in one object may come this much closer than they are at rest.
const CRUSH = 0.6;

alias Pairs = array<vec2u, MAX_PAIRS>;
var<private> count: u32;
var<private> left_out: u32 = 0xFFFFFFFFu;

fn keep(found: ptr<function, Pairs>, pair: vec2u) {
  if (count < MAX_PAIRS) {
    (*found)[count] = pair;
    count++;
    return;
  }
  var farthest = 0u;
  for (var slot = 1u; slot < MAX_PAIRS; slot++) {
    farthest = select(farthest, slot, (*found)[slot].y > (*found)[farthest].y);
  }
  left_out = min(left_out, max(pair.y, (*found)[farthest].y));
  if (pair.y < (*found)[farthest].y) {
    (*found)[farthest] = pair;
  }
}

fn consider(found: ptr<function, Pairs>, other: u32, middle: vec4i, rest: vec4i) {
  let there = load_ints(middles, other);
  let apart = vec3f(there.xyz - middle.xyz);
  let sight = f32(there.w + middle.w);
  if (dot(apart, apart) >= sight * sight) {
    return;
  }
  let other_rest = load_ints(rests, other);
  let is_own = other_rest.w == rest.w;
  if (is_own && materials[rest.w].meets_itself == 0u) {
    return;
  }
  let share = min(1.0, select(1.0, CRUSH, is_own) * PAIR_SIGHT * length(vec3f(other_rest.xyz - rest.xyz)) / sight);
  let distance = length(apart);
  if (distance < share * sight) {
    keep(found, vec2u(other, pack2x16unorm(vec2f(share, 0.99 * distance / (share * sight)))));
  }
}

fn is_in_sight(branch: u32, middle: vec4i, oldest: i32) -> bool {
  let row = box_row(tree, branch);
  let low = load_ints(boxes, row);
  let high = load_ints(boxes, row + 1u);
  let gaps = vec3f(max(max(low.xyz - middle.xyz, middle.xyz - high.xyz), vec3i()));
  let sight = f32(high.w + middle.w);
  return dot(gaps, gaps) < 1.001 * sight * sight && low.w <= oldest;
}

// The first from `start` on. With a loop of its own, lanes that walk apart meet again for the work on a leaf.
fn leaf_in_sight(start: u32, middle: vec4i, oldest: i32) -> u32 {
  var branch = start;
  while (is_in_tree(tree, branch)) {
    let is_seen = is_in_sight(branch, middle, oldest);
    if (is_seen && is_leaf(tree, branch)) {
      break;
    }
    branch = select(node_after(branch), 4u * branch, is_seen);
  }
  return branch;
}

// The list is its own, so that only nodes which search pay for clearing it.
fn search(node: u32, middle: vec4i) {
  var found = Pairs();
  let rest = load_ints(rests, node);
  var branch = leaf_in_sight(ROOT, middle, OLDEST_STAMP);
  while (is_in_tree(tree, branch)) {
    let range = faces_of(tree, branch);
    for (var leaf = range.x; leaf < range.y; leaf++) {
      consider(&found, load_words(leaves, leaf).x, middle, rest);
    }
    branch = leaf_in_sight(node_after(branch), middle, OLDEST_STAMP);
  }
  for (var slot = 0u; 2u * slot < count; slot++) {
    store_words(pairs, slot * counts.surface_end + node, vec4u(found[2u * slot], found[2u * slot + 1u]));
  }
  store_words(pair_tallies, node, vec4u(count, left_out, intervals_done.x, 0u));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let item = first_item(group) + lane;
  // After a blow-up all nodes may lie in one place.
  if (time_step.dt == 0.0 || item >= counts.surface_end || fault.time != 0u) {
    return;
  }
  let node = load_words(leaves, item).x;
  let middle = load_ints(middles, node);
  // The old list holds until a middle in sight is renewed.
  if ((middle.w & OLDEST_STAMP) != stamp()) {
    if (!is_in_tree(tree, leaf_in_sight(ROOT, middle, stamp()))) {
      return;
    }
  }
  search(node, middle);
}
