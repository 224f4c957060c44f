// Before each round, adds to the list of "deformable/contacts/crowd.wgsl". The first time it takes the stars whose boxes meet one that
// matters, and each time those that a nudge or a zone has newly reached. Each of the others lists no contact.
// Also binds: boxes, bvh, counts, frame, joinings, leaves, materials, points, rest_points, rounds, schedule,
//   star_boxes, star_normals, stars, tears, time_step, traits, velocities
#include "deformable/contacts/walk.wgsl"
#include "deformable/contacts/zones.wgsl"

@dynamic var<uniform> rounds_done: vec4u;
var<table> ends;
var<table> were_listed;
var<table, write> are_listed;
var<table, write> crowd;
var<table, write> contact_frames;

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
    var walk = walk_round(star, 0);
    is_new |= next_star(&walk);
  }
  if (is_new && !was_listed) {
    store_words(crowd, atomicAdd(&rounds.crowd, 1u), vec4u(star.node, 0u, 0u, 0u));
  }
  store_words(are_listed, item, vec4u(u32(is_new || was_listed), 0u, 0u, 0u));
}
