// Before an interval, lists the nodes that have contacts, in any order.
// Also binds: counts, frame, materials, points, rounds, schedule, time_step, traits, velocities
#include "deformable/contacts/listed.wgsl"
#include "deformable/contacts/zones.wgsl"

var<table> contact_frames;
var<table, write> touching;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt != 0.0 && node < counts.paired_end && load_words(contact_frames, slot_row(node, 0u)).w != 0u) {
    store_words(touching, atomicAdd(&rounds.touching, 1u), vec4u(node, 0u, 0u, 0u));
  }
}
