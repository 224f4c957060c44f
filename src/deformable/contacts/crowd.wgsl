// A team of lanes takes each star of the crowd. They go through the other stars together, and share out the pairs of two stars:
//   var visit = visit_to(place, straying);
//   while (next_visited(&visit)) { ... visit.walk.other ... }
#include "deformable/contacts/crowd_format.wgsl"
#include "deformable/contacts/walk.wgsl"
#include "deformable/contacts/zones.wgsl"

var<table> crowd;

// The first place in the list that a lane's team takes, and the step to the next.
fn turns_of(group: Group, lane: u32) -> vec2u {
  return vec2u(first_item(group) + lane, items_in_dispatch(group)) / TEAM;
}

struct Visit {
  walk: Walk,
  place: u32,
  noted: vec2u, // Those that are left, up to y. If that is over MAX_NOTED, the walk is taken anew
}

fn star_at(place: u32) -> Star {
  return star_of(load_words(crowd, place).x);
}

fn visit_to(place: u32, straying: i32) -> Visit {
  return Visit(walk_round(star_at(place), straying), place, vec2u(0u, select(load_words(crowd, place).y, MAX_NOTED + 1u, straying > 0)));
}

fn next_visited(visit: ptr<function, Visit>) -> bool {
  if (visit.noted.y > MAX_NOTED) {
    var walk = visit.walk;
    let is_found = next_star(&walk);
    visit.walk = walk;
    return is_found;
  }
  let index = visit.noted.x;
  if (index < visit.noted.y) {
    visit.walk.other = load_words(crowd, noted_row(visit.place, index))[index % 4u];
    visit.noted.x++;
  }
  return index < visit.noted.y;
}
