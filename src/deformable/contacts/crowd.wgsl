// The stars that may meet any other are few, and each takes long. So they are listed, in any order, and a team of lanes takes each.
// The lanes of a team walk together, and share out the pairs of two stars.
#include "deformable/contacts/walk.wgsl"
#include "deformable/contacts/zones.wgsl"

var<table> crowd;

// The first place in the list that a lane's team takes, and the step to the next.
fn turns_of(group: Group, lane: u32) -> vec2u {
  return vec2u(first_item(group) + lane, items_in_dispatch(group)) / TEAM;
}
