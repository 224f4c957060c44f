// Before each round, adds to the list of "deformable/contacts/crowd_format.wgsl". The first time it takes the stars whose boxes meet one
// that matters, and each time those that a nudge or a zone has newly reached. Each of the others lists no contact.
// Also binds: boxes, bvh, counts, frame, joinings, leaves, materials, points, rest_points, rounds, schedule,
//   star_boxes, star_normals, stars, tears, time_step, traits, velocities
#include "deformable/contacts/crowd_format.wgsl"
#include "deformable/contacts/walk.wgsl"
#include "deformable/contacts/zones.wgsl"

@dynamic var<uniform> rounds_done: vec4u;
var<table> ends;
var<table> were_listed;
var<table, write> are_listed;
var<table, write> crowd;
var<table, write> contact_frames;

// Lists a star if it may meet another, and returns whether it has.
fn list_with_others(star: Star) -> bool {
  var walk = walk_round(star, 0);
  var place = 0u;
  var count = 0u;
  var four = vec4u();
  for (; count <= MAX_NOTED && next_star(&walk); count++) {
    if (count == 0u) {
      place = atomicAdd(&rounds.crowd, 1u);
    }
    four = select(four, vec4u(walk.other), vec4u(count % 4u) == vec4u(0u, 1u, 2u, 3u));
    if (count < MAX_NOTED) {
      store_words(crowd, noted_row(place, count), four);
    }
  }
  if (count > 0u) {
    store_words(crowd, place, vec4u(star.node, count, 0u, 0u));
  }
  return count > 0u;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let item = first_item(group) + lane;
  let round = rounds_done.x;
  if (time_step.dt == 0.0 || item >= counts.paired_end || (round > 0u && !has_failed(round - 1u))) {
    return;
  }
  let star = star_of(load_words(leaves, item).x);
  var is_new = false;
  if (round > 0u || atomicLoad(&rounds.straying) > 0u) {
    is_new = is_diverted(star, ends);
  }
  var was_listed = false;
  if (round > 0u) {
    was_listed = load_words(were_listed, item).x != 0u;
  } else {
    store_words(contact_frames, star.node, vec4u());
    was_listed = list_with_others(star);
  }
  if (is_new && !was_listed) {
    store_words(crowd, atomicAdd(&rounds.crowd, 1u), vec4u(star.node, 0u, 0u, 0u));
  }
  store_words(are_listed, item, vec4u(u32(is_new || was_listed), 0u, 0u, 0u));
}
